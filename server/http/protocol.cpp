#include "server/http/protocol.h"

#include <httplib.h>

#include <charconv>

#include "api/formats/text.h"
#include "server/http/head.h"

// cpp-httplib parses request lines and chunks, and writes replies. Its sockets, threads and routing
// are not used, because they leave headers unbounded, slow clients connected and idle ones holding
// a thread.

namespace pgon {
namespace {

std::exception_ptr invalid(const char* message) {
  return std::make_exception_ptr(Error(Fault::invalid, message));
}

// The library's own reading takes `width=8,height=6` for `width=6`, and reorders repeats.
RawOptions query_of(std::string_view target) {
  using httplib::detail::decode_url;
  target = target.substr(0, target.find('#'));
  RawOptions query;
  for (std::size_t at = target.find('?'); at != std::string_view::npos; at = target.find('&')) {
    target.remove_prefix(at + 1);
    const std::string pair(target.substr(0, target.find('&')));
    if (pair.empty()) continue;
    const std::size_t equals = std::min(pair.find('='), pair.size());
    query.emplace_back(decode_url(pair.substr(0, equals), true),
                       decode_url(pair.substr(std::min(equals + 1, pair.size())), true));
  }
  return query;
}

// A client that takes the server for a proxy sends the whole URL.
std::string without_origin(std::string path) {
  constexpr std::string_view kScheme = "http://";
  if (!path.starts_with(kScheme)) return path;
  return path.substr(std::min(path.find('/', kScheme.size()), path.size()));
}

// One request's passage through the library, which sees it as a stream.
class Passage : public httplib::Stream {
 public:
  Passage(Service& service, Connection& connection, bool late)
      : service_(service), connection_(connection), exchange_(service.resources(), connection) {
    exchange_.late = late;
    try {
      Head head = read_head(connection);
      exchange_.request.headers = std::move(head.headers);
      shown_head_ = std::move(head.request_line) + "\r\n";
    } catch (const Error&) {
      refusal_ = std::current_exception();
      shown_head_ = "\r\n";  // the library refuses this, and `explain` then gives the reason
    }
  }

  // Takes the parsed request line from the library, and leaves it any chunks to read.
  void adopt(httplib::Request& source) {
    HttpRequest& request = exchange_.request;
    request.method = source.method;
    request.path = without_origin(std::exchange(source.path, ""));
    request.query = query_of(source.target);
    source.headers.clear();  // the addresses that it has added
    old_version_ = source.version == "HTTP/1.0";
    if (!read_framing() && !refusal_) {
      refusal_ = invalid("a body needs either one Content-Length or Transfer-Encoding: chunked");
    }
    if (refusal_ || !body_unread_ || request.content_length || source.method == "HEAD") return;
    source.method = "POST";
    source.headers.emplace("Transfer-Encoding", "chunked");
  }

  void respond(httplib::Response& target, const httplib::ContentReader* chunks) {
    if (chunks != nullptr || exchange_.request.content_length > 0) {
      exchange_.request.receive = [this, chunks](const auto& out) { receive(chunks, out); };
    }
    HttpResponse response = service_.respond(exchange_, refusal_);
    answered_ = true;
    target.status = response.status;
    target.body = std::move(response.body);
    if (!response.content_type.empty()) target.set_header("Content-Type", response.content_type);
    for (const auto& [name, value] : response.headers) target.set_header(name, value);
  }

  // The library has refused the request itself, unless the status is ours.
  httplib::Server::HandlerResponse explain(httplib::Response& target) {
    if (answered_) return httplib::Server::HandlerResponse::Unhandled;
    if (!refusal_) {
      refusal_ = invalid(
          "the request is not valid HTTP/1.1; check the method, and that the URL has one '?' and "
          "no spaces");
    }
    respond(target, nullptr);
    return httplib::Server::HandlerResponse::Handled;
  }

  void finish_headers(httplib::Response& target) const {
    target.headers.erase("Accept-Ranges");
    target.headers.erase("Keep-Alive");
    if (target.status == 204) target.headers.erase("Content-Length");
    if (next() != Protocol::Next::keep_alive) {
      target.set_header("Connection", "close");
    } else if (old_version_) {
      target.set_header("Connection", "keep-alive");
    }
  }

  Protocol::Next next() const {
    if (refusal_ || body_unread_) return Protocol::Next::linger;
    const std::string_view wish = exchange_.request.header("Connection");
    const bool stays = old_version_ ? equal_ignoring_case(wish, "keep-alive")
                                    : !equal_ignoring_case(wish, "close");
    return stays && !service_.draining() ? Protocol::Next::keep_alive : Protocol::Next::close;
  }

  ssize_t read(char* out, std::size_t size) override {
    if (shown_ < shown_head_.size()) return *out = shown_head_[shown_++], 1;
    const std::size_t count = connection_.read(size).copy(out, size);
    if (size == 1) note_framing(*out);
    return ssize_t(count);
  }
  ssize_t write(const char* bytes, std::size_t size) override {
    return connection_.write({bytes, size}) ? ssize_t(size) : -1;
  }
  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  // Only compared with FD_SETSIZE, which would refuse the thousandth connection.
  socket_t socket() const override { return 0; }

 private:
  bool read_framing() {
    HttpRequest& request = exchange_.request;
    int claims = 0;
    for (const auto& [name, value] : request.headers) {
      if (equal_ignoring_case(name, "Transfer-Encoding")) {
        if (!equal_ignoring_case(value, "chunked")) return false;
        ++claims;
      } else if (equal_ignoring_case(name, "Content-Length")) {
        const char* const end = value.data() + value.size();
        std::int64_t& length = request.content_length.emplace();
        const auto [rest, error] = std::from_chars(value.data(), end, length);
        if (error != std::errc() || rest != end || length < 0) return false;
        ++claims;
      }
    }
    body_unread_ = claims > 0 && request.content_length != 0;
    return claims <= 1;
  }

  // The library reads what lies between chunks a byte at a time, and keeps it without bound.
  void note_framing(char byte) {
    framing_ += byte;
    if (framing_.size() > kMaxLine)
      reject("a size line or trailer of the chunked body is too long");
  }

  void receive(const httplib::ContentReader* chunks, const HttpRequest::Receiver& out) {
    if (!old_version_ && equal_ignoring_case(exchange_.request.header("Expect"), "100-continue")) {
      connection_.write("HTTP/1.1 100 Continue\r\n\r\n");
      connection_.flush();
    }
    if (chunks != nullptr) {
      receive_chunks(*chunks, out);
    } else {
      for (std::size_t left = *exchange_.request.content_length; left > 0;) {
        const std::string_view bytes = connection_.read(left);
        left -= bytes.size();
        out(bytes);
      }
    }
    body_unread_ = false;
  }

  void receive_chunks(const httplib::ContentReader& chunks, const HttpRequest::Receiver& out) {
    const bool whole = chunks([&](const char* bytes, std::size_t size) {
      framing_.clear();
      out({bytes, size});
      return true;
    });
    // The library also reports success when it gives up at a chunk that is longer than it said.
    if (!whole || !framing_.ends_with("\r\n\r\n"))
      reject("the body's chunked encoding is malformed");
  }

  Service& service_;
  Connection& connection_;
  Exchange exchange_;
  std::exception_ptr refusal_;
  // The library is shown no header, since it would act on them: compress replies slowly, repeat
  // them for each of many ranges, parse forms, invite a body that is too large.
  std::string shown_head_;
  std::size_t shown_ = 0;
  std::string framing_;  // since the last byte of a chunk
  bool old_version_ = false;
  bool body_unread_ = false;
  bool answered_ = false;
};

// The library's handlers are shared by all connections, and each connection has its own thread.
thread_local Passage* passage = nullptr;

}  // namespace

class Protocol::Library : public httplib::Server {
 public:
  Library() {
    using httplib::Request;
    using httplib::Response;
    // `adopt` has made every request with chunks a POST to the empty path.
    set_pre_routing_handler([](const Request& request, Response& response) {
      if (!request.headers.empty()) return HandlerResponse::Unhandled;
      passage->respond(response, nullptr);
      return HandlerResponse::Handled;
    });
    Post("", [](const Request&, Response& response, const httplib::ContentReader& reader) {
      passage->respond(response, &reader);
    });
    set_error_handler(HandlerWithResponse(
        [](const Request&, Response& response) { return passage->explain(response); }));
    set_post_routing_handler(
        [](const Request&, Response& response) { passage->finish_headers(response); });
  }

  // Version 0.18 takes both ends' addresses, where 0.11 asks the stream.
  template <class Self = Library>
  bool process(Passage& stream) {
    Self& self = *this;
    bool closed = false;
    const auto adopt = [&](httplib::Request& request) { stream.adopt(request); };
    if constexpr (requires { self.process_request(stream, false, closed, adopt); }) {
      return self.process_request(stream, false, closed, adopt);
    } else {
      return self.process_request(stream, "", 0, "", 0, false, closed, adopt);
    }
  }
};

Protocol::Protocol(Service& service) : service_(service), library_(std::make_unique<Library>()) {}

Protocol::~Protocol() = default;

Protocol::Next Protocol::serve_request(Connection& connection, bool late) {
  Passage current(service_, connection, late);
  passage = &current;
  const bool sent = library_->process(current) && connection.flush();
  passage = nullptr;
  return sent ? current.next() : Next::close;
}

}  // namespace pgon
