// The bytes as all that a client sends: heads, chunks, gzip and multipart, up to the operation.

#include <sys/socket.h>

#include <array>
#include <stdexcept>

#include "server/http/protocol.h"
#include "tests/fuzz/targets.h"

namespace pgon::fuzz {
namespace {

struct Rig {
  Rig() {
    service.router().add("POST", "/v1/*", [](Exchange& exchange) {
      return HttpResponse{200, "text/plain", std::to_string(exchange.read_inputs().size())};
    });
  }

  Log log{"off", false};
  Resources resources{{.body = 1 << 16}, 1, 1 << 24};
  Service service{resources, log};
  Protocol protocol{service};
};

}  // namespace

void http_framing(std::string_view bytes) {
  static Rig rig;
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends.data()) != 0) {
    throw std::runtime_error("cannot make a pair of sockets");
  }
  const Descriptor client(ends[0]);
  Connection connection(Descriptor{ends[1]}, "fuzzer", Seconds(0.01), -1);
  send(client.get(), bytes.data(), bytes.size(), 0);
  shutdown(client.get(), SHUT_WR);

  auto next = Protocol::Next::keep_alive;
  while (next == Protocol::Next::keep_alive && connection.await_request([] { return false; })) {
    next = rig.protocol.serve_request(connection, false);
    std::array<char, 1 << 16> block;
    const ssize_t count = recv(client.get(), block.data(), block.size(), 0);
    const std::string_view reply(block.data(), std::max<ssize_t>(count, 0));
    if (!reply.starts_with("HTTP/1.1 ") || reply.starts_with("HTTP/1.1 500") ||
        reply.find("\r\nX-Request-Id: ") == std::string_view::npos) {
      throw std::logic_error("a request got no proper reply: " + std::string(reply));
    }
  }
  if (rig.resources.memory.used() != 0) throw std::logic_error("a request kept its memory");
}

}  // namespace pgon::fuzz
