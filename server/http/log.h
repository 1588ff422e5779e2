#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming): the library's name
}

namespace pgon {

struct RequestRecord {
  std::string_view id;
  std::string_view client;
  std::string_view method;
  std::string_view path;
  int status = 0;
  std::size_t bytes = 0;
  double milliseconds = 0;
  std::string_view problem;
  bool routine = false;  // a probe or a scrape, which only the debug level shows
};

// The server's log on stderr, as text or as one JSON object a line.
class Log {
 public:
  Log(const std::string& level, bool json);
  ~Log();

  void info(std::string_view message);
  void request(const RequestRecord& record);

 private:
  std::unique_ptr<spdlog::logger> logger_;
  bool json_;
};

}  // namespace pgon
