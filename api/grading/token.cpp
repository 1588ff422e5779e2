#include "api/grading/token.h"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "api/formats/files.h"
#include "api/formats/text.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;

std::string random_hex() {
  std::array<unsigned char, 32> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) fail_system("make a token", "");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

// Of two servers that start at once, both end up with the token that was linked first.
void create_token(const std::string& data_folder, const std::string& path) {
  if (fs::create_directories(data_folder)) fs::permissions(data_folder, fs::perms::owner_all);
  const std::string draft = data_folder + "/.token-" + random_hex().substr(0, 8);
  replace_file(draft, 0600, random_hex() + '\n', Durable::yes);
  std::error_code lost_the_race;
  fs::create_hard_link(draft, path, lost_the_race);
  if (!fs::exists(path)) fs::rename(draft, path);  // a file system without hard links
  fs::remove(draft);
  sync_folder(data_folder);
}

}  // namespace

void need_token(std::string_view what) {
  fail(Fault::unauthorized, "{} needs the token, as `Authorization: Bearer TOKEN`", what);
}

Token::Token(std::string_view secret) : secret_(trim(secret)) {
  if (std::ranges::any_of(secret_, [](unsigned char c) { return c < ' '; })) {
    reject("the token must be one line of text");
  }
}

Token Token::of_folder(const std::string& data_folder, bool create) {
  const std::string path = data_folder + "/token";
  if (fs::exists(path)) return Token(read_file(path));
  if (!create) return {};
  create_token(data_folder, path);
  return Token(read_file(path));
}

Access Token::access(std::string_view authorization) const {
  constexpr std::string_view kScheme = "Bearer ";
  if (secret_.empty() || !equal_ignoring_case(authorization.substr(0, kScheme.size()), kScheme)) {
    return Access::student;
  }
  // The time that this takes says nothing about how much of a guess was right.
  const std::string_view guess = trim(authorization.substr(kScheme.size()));
  const bool same = guess.size() == secret_.size() &&
                    CRYPTO_memcmp(guess.data(), secret_.data(), guess.size()) == 0;
  return same ? Access::teacher : Access::student;
}

}  // namespace pgon
