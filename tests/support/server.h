#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "tests/support/files.h"

namespace pgon::test {

struct HttpReply {
  int status = 0;    // 0 if there was no reply
  std::string head;  // the status line and headers, after any "100 Continue"
  std::string body;

  // The first header of exactly this name, or nothing.
  std::string header(const std::string& name) const;
};

// Splits a reply as it came over the wire.
HttpReply parse_reply(std::string_view bytes);

// The built `pgon serve` on a free port. It runs in a fresh folder, which is also its HOME and
// XDG_DATA_HOME, and it never outlives the test.
class TestServer {
 public:
  // Both are shell text: "--max-body 1K" and "PGON_THREADS=1".
  explicit TestServer(const std::string& flags = "", const std::string& environment = "");
  ~TestServer();
  TestServer(const TestServer&) = delete;
  TestServer& operator=(const TestServer&) = delete;

  const std::string& url() const { return url_; }  // without a final slash
  int port() const { return std::stoi(url_.substr(url_.rfind(':') + 1)); }
  const std::filesystem::path& folder() const { return folder_.path(); }

  // Runs `curl ARGUMENTS URL/TARGET` in `folder()`, with `input` on its stdin.
  HttpReply curl(const std::string& target, const std::string& arguments = "",
                 std::string_view input = {}) const;
  HttpReply post(const std::string& target, std::string_view body) const {
    return curl(target, "--data-binary @-", body);
  }

  void signal(int number) const;
  // Waits for the exit and returns its code.
  int wait();
  // SIGTERM, then `wait`.
  int stop();
  // Its stderr, which is complete once it has stopped.
  std::string log() const { return read_file(folder_ / "server.log"); }

 private:
  TempDir folder_;
  pid_t pid_ = 0;
  std::string url_;
};

}  // namespace pgon::test
