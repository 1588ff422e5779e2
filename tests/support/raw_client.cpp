#include "tests/support/raw_client.h"

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <stdexcept>
#include <thread>

namespace pgon::test {

RawClient::RawClient(int port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval minute{60, 0};
  setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &minute, sizeof minute);
  setsockopt(socket_.get(), SOL_SOCKET, SO_SNDTIMEO, &minute, sizeof minute);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::runtime_error("cannot connect to port " + std::to_string(port));
  }
}

bool RawClient::send(std::string_view bytes) {
  return ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

void RawClient::finish_sending() {
  shutdown(socket_.get(), SHUT_WR);
}

bool RawClient::readable_within(int milliseconds) const {
  pollfd watched{socket_.get(), POLLIN};
  return !input_.empty() || poll(&watched, 1, milliseconds) > 0;
}

bool RawClient::fill() {
  std::array<char, 1 << 16> block;
  const ssize_t count = recv(socket_.get(), block.data(), block.size(), 0);
  if (count > 0) input_.append(block.data(), count);
  return count > 0;
}

HttpReply RawClient::receive() {
  std::size_t blank = 0;
  while ((blank = input_.find("\r\n\r\n")) == std::string::npos) {
    if (!fill()) return {};
  }
  const std::string length = parse_reply(input_.substr(0, blank + 4)).header("Content-Length");
  const std::size_t size = blank + 4 + (length.empty() ? 0 : std::stoul(length));
  while (input_.size() < size) {
    if (!fill()) return {};
  }
  HttpReply reply = parse_reply(std::string_view(input_).substr(0, size));
  input_.erase(0, size);
  return reply;
}

std::string get_request(std::string_view target) {
  return "GET " + std::string(target) + " HTTP/1.1\r\nHost: pgon\r\n\r\n";
}

std::string post_request(std::string_view target, std::string_view body) {
  return "POST " + std::string(target) +
         " HTTP/1.1\r\nHost: pgon\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" +
         std::string(body);
}

double metric(int port, const std::string& series) {
  const std::string report = RawClient(port).ask(get_request("/metrics")).body;
  const std::size_t found = report.find("\n" + series + " ");
  return found == std::string::npos ? 0 : std::stod(report.substr(found + series.size() + 2));
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 3000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

}  // namespace pgon::test
