#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "api/formats/descriptor.h"

namespace pgon {

using Seconds = std::chrono::duration<double>;

// One client's socket, buffered both ways and bounded in time and memory.
//
// Patience starts at `timeout` for each request. It runs down while the server waits for the
// client, and each byte earns a little back, so both a stall and a drip use it up.
class Connection {
 public:
  static constexpr int kIdleSeconds = 75;

  // Every wait ends once `closing` becomes readable.
  Connection(Descriptor socket, std::string address, Seconds timeout, int closing);

  const std::string& address() const { return address_; }

  // Whether another request begins. The first must within the timeout. Before later ones the
  // connection may be idle for kIdleSeconds, but past the timeout only while `may_idle` says so.
  bool await_request(const std::function<bool()>& may_idle);

  // These throw an Error if the client stalls or closes.
  char peek();
  // A line with its LF, valid until the next read; nothing if it is longer than `most` < 64 KiB.
  std::optional<std::string_view> read_line(std::size_t most);
  // From one byte to `most`, valid until the next read.
  std::string_view read(std::size_t most);

  // Small writes are held back to go out with the next. False if the client does not take them.
  bool write(std::string_view bytes);
  bool flush() { return send({}); }

  // Whether the client has closed the connection, rather than only finished sending.
  bool client_gone();
  // Discards what the client still sends, since closing on unread bytes would destroy the reply.
  void linger();

 private:
  bool wait(short events, Seconds& allowance) const;
  void earn(std::size_t bytes);
  void fill();
  bool send(std::string_view bytes);

  Descriptor socket_;
  std::string address_;
  Seconds timeout_;
  int closing_;
  Seconds patience_;
  bool used_ = false;
  std::string held_back_;
  bool probed_ = false;    // the first byte of the reply has gone ahead
  std::size_t begin_ = 0;  // unread input is `input_[begin_, end_)`
  std::size_t end_ = 0;
  std::array<char, 64 << 10> input_;
};

}  // namespace pgon
