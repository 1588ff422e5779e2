#include "server/http/listener.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <sys/socket.h>

#include <array>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <memory>
#include <thread>

#include "api/formats/text.h"
#include "api/operations/problem.h"
#include "server/http/protocol.h"

namespace pgon {
namespace {

struct Endpoint {
  sockaddr* address() { return reinterpret_cast<sockaddr*>(&storage); }

  // The numeric host and port.
  std::pair<std::string, std::string> name() {
    std::array<char, NI_MAXHOST> host{};
    std::array<char, NI_MAXSERV> port{};
    getnameinfo(address(), size, host.data(), host.size(), port.data(), port.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
    return {host.data(), port.data()};
  }

  sockaddr_storage storage{};
  socklen_t size = sizeof storage;
};

Descriptor listen_on(const std::string& host, int port) {
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found)) {
    reject("cannot listen on {} (--host): {}", quoted_text(host), gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(found, freeaddrinfo);
  int cause = 0;
  for (; found != nullptr && cause != EADDRINUSE; found = found->ai_next) {
    Descriptor listening(socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    const int on = 1;
    setsockopt(listening.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    setsockopt(listening.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);  // accepted ones inherit
    if (listening && bind(listening.get(), found->ai_addr, found->ai_addrlen) == 0 &&
        listen(listening.get(), SOMAXCONN) == 0) {
      return listening;
    }
    cause = errno;
  }
  reject("cannot listen on {} port {}: {}; choose another with --host or --port", host, port,
         std::strerror(cause));
}

Descriptor catch_stop_signals() {
  std::signal(SIGPIPE, SIG_IGN);  // the reader of the log may go away
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return Descriptor(signalfd(-1, &signals, SFD_CLOEXEC));
}

// The open connections, each on its thread.
class Clients {
 public:
  Clients(Service& service, int most, Seconds timeout)
      : service_(service), protocol_(service), most_(most), timeout_(timeout) {}

  ~Clients() {
    eventfd_write(closing_.get(), 1);
    std::unique_lock lock(mutex_);
    all_left_.wait(lock, [&] { return count_ == 0; });
  }

  bool full() const { return count_ >= most_; }
  bool drained() const { return service_.draining() && in_progress_ == 0; }

  // False if the process is out of descriptors or threads for now.
  bool accept_from(int listening) {
    Endpoint peer;
    Descriptor socket(accept4(listening, peer.address(), &peer.size, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (!socket) return errno != EMFILE && errno != ENFILE;
    ++count_;
    try {
      std::thread(&Clients::serve, this, std::move(socket), peer.name().first).detach();
      return true;
    } catch (const std::exception&) {
      --count_;
      return false;
    }
  }

 private:
  void serve(Descriptor socket, std::string address) {
    service_.metrics().count_connections(1);
    {
      Connection connection(std::move(socket), std::move(address), timeout_, closing_.get());
      auto next = Protocol::Next::keep_alive;
      const std::function<bool()> may_idle = [this] { return !full(); };
      while (next == Protocol::Next::keep_alive && connection.await_request(may_idle)) {
        next = serve_request(connection);
      }
      if (next == Protocol::Next::linger) connection.linger();
    }
    service_.metrics().count_connections(-1);
    // Notified under the lock, since this object may be destroyed as soon as that is released.
    const std::scoped_lock lock(mutex_);
    --count_;
    all_left_.notify_all();
  }

  Protocol::Next serve_request(Connection& connection) {
    // Counted before the flag is read, so that `drained` cannot miss an admitted request.
    ++in_progress_;
    const bool late = service_.draining();
    if (late) --in_progress_;
    auto next = Protocol::Next::close;
    try {
      next = protocol_.serve_request(connection, late);
    } catch (const std::exception& exception) {
      service_.log().info("dropped a connection: " + detail(to_error(exception)));
    }
    if (!late) --in_progress_;
    return next;
  }

  Service& service_;
  Protocol protocol_;
  int most_;
  Seconds timeout_;
  Descriptor closing_{eventfd(0, EFD_CLOEXEC)};
  std::atomic<int> in_progress_ = 0;
  std::atomic<int> count_ = 0;
  std::mutex mutex_;
  std::condition_variable all_left_;
};

}  // namespace

Listener::Listener(const std::string& host, int port)
    : socket_(listen_on(host, port)), signals_(catch_stop_signals()) {
  Endpoint own;
  getsockname(socket_.get(), own.address(), &own.size);
  const bool bracketed = host.find(':') != std::string::npos;
  url_ = fmt::format("http://{}:{}", bracketed ? '[' + host + ']' : host, own.name().second);
}

void Listener::run(Service& service, int max_connections, Seconds client_timeout) {
  Clients clients(service, max_connections, client_timeout);
  bool starved = false;
  while (!clients.drained()) {
    // While there is no room, new connections wait in the kernel's queue.
    const bool room = !std::exchange(starved, false) && !clients.full();
    std::array<pollfd, 2> watched{{{signals_.get(), POLLIN}, {room ? socket_.get() : -1, POLLIN}}};
    poll(watched.data(), watched.size(), room && !service.draining() ? -1 : 5);
    if (watched[1].revents != 0) starved = !clients.accept_from(socket_.get());
    signalfd_siginfo signal{};
    if (watched[0].revents != 0 && read(signals_.get(), &signal, sizeof signal) > 0) {
      if (service.draining()) _exit(kExitError);
      service.log().info("finishing the requests in progress");
      service.drain();
    }
  }
  socket_ = Descriptor();
}

}  // namespace pgon
