#include "server/http/connection.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>

#include "engine/core/error.h"

namespace pgon {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kSlowestBytesPerSecond = 4096;
constexpr std::size_t kHoldBack = 16 << 10;

bool would_block() {
  return errno == EAGAIN || errno == EINTR;
}

}  // namespace

Connection::Connection(Descriptor socket, std::string address, Seconds timeout, int closing)
    : socket_(std::move(socket)),
      address_(std::move(address)),
      timeout_(timeout),
      closing_(closing),
      patience_(timeout) {}

// Takes the time that it waits out of `allowance`.
bool Connection::wait(short events, Seconds& allowance) const {
  if (allowance <= Seconds(0)) return false;
  std::array<pollfd, 2> watched{{{socket_.get(), events}, {closing_, POLLIN}}};
  const auto start = Clock::now();
  const int ready = poll(watched.data(), watched.size(), int(std::ceil(allowance.count() * 1e3)));
  allowance -= Clock::now() - start;
  return ready < 0 || watched[0].revents != 0;
}

void Connection::earn(std::size_t bytes) {
  patience_ = std::min(timeout_, patience_ + Seconds(double(bytes) / kSlowestBytesPerSecond));
}

void Connection::fill() {
  std::memmove(input_.data(), input_.data() + begin_, end_ - begin_);
  end_ -= std::exchange(begin_, 0);
  for (;;) {
    const ssize_t count = recv(socket_.get(), input_.data() + end_, input_.size() - end_, 0);
    if (count > 0) {
      end_ += count;
      return earn(count);
    }
    if (count == 0 || !would_block()) reject("the connection closed before the request's end");
    if (!wait(POLLIN, patience_)) {
      fail(Fault::too_slow,
           "the request arrived too slowly for the limit of {} s (--client-timeout)",
           timeout_.count());
    }
  }
}

bool Connection::await_request(const std::function<bool()>& may_idle) {
  Seconds idle = timeout_;
  int extensions = std::exchange(used_, true) ? int(kIdleSeconds - timeout_.count()) : 0;
  patience_ = timeout_;
  for (;;) {
    // Some clients send a line break after a body.
    while (begin_ < end_ && (input_[begin_] == '\r' || input_[begin_] == '\n')) ++begin_;
    if (begin_ < end_) return true;
    while (!wait(POLLIN, idle)) {
      const bool closing = idle > Seconds(0);
      if (closing || --extensions < 0 || !may_idle()) return false;
      idle = Seconds(1);
    }
    const ssize_t count = recv(socket_.get(), input_.data(), input_.size(), 0);
    if (count == 0 || (count < 0 && !would_block())) return false;
    begin_ = 0;
    end_ = std::max<ssize_t>(count, 0);
  }
}

char Connection::peek() {
  if (begin_ == end_) fill();
  return input_[begin_];
}

std::optional<std::string_view> Connection::read_line(std::size_t most) {
  for (std::size_t searched = 0;; fill()) {
    const std::string_view unread(input_.data() + begin_, std::min(end_ - begin_, most));
    if (const std::size_t end = unread.find('\n', searched); end != std::string_view::npos) {
      begin_ += end + 1;
      return unread.substr(0, end + 1);
    }
    searched = unread.size();
    if (searched == most) return std::nullopt;
  }
}

std::string_view Connection::read(std::size_t most) {
  if (begin_ == end_) fill();
  const std::string_view bytes(input_.data() + begin_, std::min(most, end_ - begin_));
  begin_ += bytes.size();
  return bytes;
}

bool Connection::write(std::string_view bytes) {
  if (std::exchange(probed_, false)) bytes.remove_prefix(1);
  if (held_back_.size() + bytes.size() > kHoldBack) return send(bytes);
  held_back_ += bytes;
  return true;
}

bool Connection::send(std::string_view bytes) {
  std::string_view held = held_back_;
  patience_ = timeout_;
  while (!held.empty() || !bytes.empty()) {
    std::array<iovec, 2> parts{{{const_cast<char*>(held.data()), held.size()},
                                {const_cast<char*>(bytes.data()), bytes.size()}}};
    const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
    const ssize_t count = sendmsg(socket_.get(), &message, MSG_NOSIGNAL);
    if (count < 0) {
      if (would_block() && wait(POLLOUT, patience_)) continue;
      return false;
    }
    const std::size_t from_held = std::min<std::size_t>(count, held.size());
    held.remove_prefix(from_held);
    bytes.remove_prefix(count - from_held);
    earn(count);
  }
  held_back_.clear();
  return true;
}

bool Connection::client_gone() {
  pollfd watched{socket_.get(), POLLRDHUP};
  if (poll(&watched, 1, 0) <= 0) return false;
  if ((watched.revents & (POLLHUP | POLLERR)) != 0) return true;
  // A client that has left and one that has only shut its sending side look alike until something
  // is sent. Every reply starts with this letter, and the first kind answers it with a reset.
  if (!probed_) probed_ = ::send(socket_.get(), "H", 1, MSG_NOSIGNAL) == 1;
  return false;
}

void Connection::linger() {
  shutdown(socket_.get(), SHUT_WR);
  const auto deadline = Clock::now() + timeout_;
  for (Seconds left = timeout_; wait(POLLIN, left); left = deadline - Clock::now()) {
    const ssize_t count = recv(socket_.get(), input_.data(), input_.size(), 0);
    if (count == 0 || (count < 0 && !would_block())) return;
  }
}

}  // namespace pgon
