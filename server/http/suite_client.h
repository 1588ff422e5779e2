#pragma once

#include <optional>
#include <string>

#include "api/formats/folder.h"

// The other end of /v1/suites.

namespace pgon {

struct ServerUrl {
  // `url` is a server, perhaps with a path in front of /v1, or one suite on it. Without a scheme
  // it is http.
  ServerUrl(const std::string& url, const std::string& suite_name);

  bool is_loopback() const;

  std::string origin;
  std::string suite_path;  // percent-encoded
};

// A refusal is thrown as an Error with the server's own words.
class SuiteClient {
 public:
  SuiteClient(ServerUrl url, std::string token) : url_(std::move(url)), token_(std::move(token)) {}

  // The suite's listing, if it is there.
  std::optional<std::string> describe() const;
  void put(const File& file) const;
  void remove(const std::string& file) const;

 private:
  // Nothing for a 404 to anything but a PUT.
  std::optional<std::string> send(const std::string& method, const File& file) const;

  ServerUrl url_;
  std::string token_;
};

}  // namespace pgon
