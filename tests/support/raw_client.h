#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "api/formats/descriptor.h"
#include "tests/support/server.h"

namespace pgon::test {

// A connection to a local server, for what curl will not send. Waits give up after a minute.
class RawClient {
 public:
  explicit RawClient(int port);

  // False once the server has closed.
  bool send(std::string_view bytes);
  void finish_sending();
  // Whether a reply or the connection's end arrives within the time.
  bool readable_within(int milliseconds) const;
  // The next reply; its status is 0 if the connection ends first.
  HttpReply receive();

  HttpReply ask(std::string_view request) {
    send(request);
    return receive();
  }

 private:
  bool fill();

  Descriptor socket_;
  std::string input_;
};

std::string get_request(std::string_view target);
std::string post_request(std::string_view target, std::string_view body);

// One series of /metrics, such as `pgon_connections`; 0 if it is absent.
double metric(int port, const std::string& series);

// Whether `condition` comes true within half a minute.
bool eventually(const std::function<bool()>& condition);

}  // namespace pgon::test
