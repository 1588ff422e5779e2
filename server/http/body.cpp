#include "server/http/body.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "api/formats/files.h"
#include "api/formats/text.h"
#include "engine/core/error.h"

// cpp-httplib can decompress and split bodies itself, but it takes a truncated gzip stream for a
// whole one, and version 0.11 refuses multipart bodies as Node.js and .NET write them.

namespace pgon {
namespace {

constexpr std::size_t kMostParts = 4096;

// Inflates gzip or zlib data, of one member or several.
class Inflater {
 public:
  Inflater() {
    if (inflateInit2(&stream_, 32 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() { inflateEnd(&stream_); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  void feed(std::string_view bytes, const HttpRequest::Receiver& out) {
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream_.avail_in = uInt(bytes.size());
    std::array<char, 1 << 15> block;
    do {
      if (ended_) inflateReset(&stream_);
      stream_.next_out = reinterpret_cast<Bytef*>(block.data());
      stream_.avail_out = block.size();
      const int status = inflate(&stream_, Z_NO_FLUSH);
      ended_ = status == Z_STREAM_END;
      if (!ended_ && status != Z_OK && status != Z_BUF_ERROR) {
        reject("the body is not valid gzip data, though Content-Encoding says so");
      }
      out({block.data(), block.size() - stream_.avail_out});
    } while (stream_.avail_in > 0 || (stream_.avail_out == 0 && !ended_));
  }

  void finish() const {
    if (!ended_) reject("the gzip data of the body is cut short");
  }

 private:
  z_stream stream_{};
  bool ended_ = false;
};

bool is_compressed(const HttpRequest& request) {
  static constexpr std::array<std::string_view, 4> kCodings{"identity", "gzip", "x-gzip",
                                                            "deflate"};
  const std::string_view coding = request.header("Content-Encoding");
  return !coding.empty() && choose("Content-Encoding", coding, kCodings) > 0;
}

// Removes and returns what comes before `separator`, and drops that too.
std::optional<std::string_view> take_until(std::string_view& text, std::string_view separator) {
  const void* found = memmem(text.data(), text.size(), separator.data(), separator.size());
  if (found == nullptr) return std::nullopt;
  const std::string_view before = text.substr(0, static_cast<const char*>(found) - text.data());
  text.remove_prefix(before.size() + separator.size());
  return before;
}

// From `type; a=1; b="2"`, the value of one parameter, or nothing.
std::string_view parameter(std::string_view header, std::string_view name) {
  while (take_until(header, ";")) {
    header.remove_prefix(std::min(header.find_first_not_of(" \t"), header.size()));
    const auto key = take_until(header, "=");
    if (!key) break;
    std::string_view value = header.substr(0, header.find_first_of("; \t"));
    if (header.starts_with('"')) {
      header.remove_prefix(1);
      value = take_until(header, "\"").value_or("");
    }
    if (equal_ignoring_case(*key, name)) return value;
  }
  return {};
}

Input read_part(std::string_view part) {
  constexpr std::string_view kDisposition = "Content-Disposition:";
  Input input;
  take_until(part, "\r\n");  // the rest of the boundary's line
  for (auto line = take_until(part, "\r\n"); line != ""; line = take_until(part, "\r\n")) {
    if (!line) reject("a part of the multipart body has no blank line after its headers");
    if (equal_ignoring_case(line->substr(0, kDisposition.size()), kDisposition)) {
      input.role = parameter(*line, "name");
      input.file_name = parameter(*line, "filename");
    }
  }
  if (input.role.empty()) reject("a part of the multipart body has no name");
  input.bytes.reserve(part.size() + kInputPadding);
  input.bytes = part;
  return input;
}

}  // namespace

std::string read_body(const HttpRequest& request, const Limits& limits, JobHost& host) {
  std::string body;
  if (!request.receive) return body;
  const std::size_t promised = request.content_length.value_or(0);
  limits.check_body(std::int64_t(promised));

  std::size_t accounted = 0;
  const HttpRequest::Receiver append = [&](std::string_view bytes) {
    const std::size_t size = body.size() + bytes.size();
    limits.check_body(std::int64_t(size));
    if (size > accounted) {
      const std::size_t room = size <= promised ? std::min(promised, 16 * size)
                                                : std::min<std::size_t>(limits.body, 2 * size);
      host.reserve(std::int64_t(room - std::exchange(accounted, room)));
      body.reserve(room + kInputPadding);
    }
    body += bytes;
  };
  if (is_compressed(request)) {
    Inflater inflater;
    std::int64_t sent = 0;
    request.receive([&](std::string_view bytes) {
      limits.check_body(sent += std::ssize(bytes));
      inflater.feed(bytes, append);
    });
    inflater.finish();
  } else {
    request.receive(append);
  }
  return body;
}

bool is_multipart(std::string_view content_type) {
  constexpr std::string_view kType = "multipart/form-data";
  return equal_ignoring_case(content_type.substr(0, kType.size()), kType);
}

std::vector<Input> split_multipart(std::string_view body, std::string_view content_type) {
  const std::string_view boundary = parameter(content_type, "boundary");
  if (boundary.empty()) {
    reject("the multipart Content-Type has no boundary; let the client set that header itself");
  }
  const std::string delimiter = fmt::format("\r\n--{}", boundary);
  if (!take_until(body, std::string_view(delimiter).substr(2))) {
    reject("the multipart body does not contain its boundary");
  }
  std::vector<Input> parts;
  while (!body.starts_with("--")) {
    const auto part = take_until(body, delimiter);
    if (!part) reject("the multipart body ends before its closing boundary");
    if (parts.size() == kMostParts) {
      fail(Fault::over_limit, "the multipart body is over the limit of {} parts", kMostParts);
    }
    parts.push_back(read_part(*part));
  }
  return parts;
}

}  // namespace pgon
