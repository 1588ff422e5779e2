#pragma once

#include <string>
#include <string_view>

namespace pgon {

enum class Access : bool { student, teacher };

// Throws Fault::unauthorized: "WHAT needs the token".
[[noreturn]] void need_token(std::string_view what);

// The secret that makes a request a teacher's.
class Token {
 public:
  // With none, nobody is a teacher.
  Token() = default;
  explicit Token(std::string_view secret);

  // The one in the data folder, which is made first if `create` says so.
  static Token of_folder(const std::string& data_folder, bool create);

  const std::string& secret() const { return secret_; }
  // Takes the value of an Authorization header.
  Access access(std::string_view authorization) const;

 private:
  std::string secret_;
};

}  // namespace pgon
