#include "server/cli/data_folder.h"

#include <cstdlib>
#include <filesystem>

namespace pgon {
namespace {

std::filesystem::path variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

FlagGroup data_flags() {
  static const std::vector<OptionSpec> specs = {
      {"data", OptionType::text, "", "The folder of suites and the token [~/.local/share/pgon]"}};
  return {"Stored suites", specs, true};
}

std::string data_folder_from(const Options& flags) {
  if (!flags.text("data").empty()) return flags.text("data");
  const std::filesystem::path data_home = variable("XDG_DATA_HOME");
  return (data_home.is_absolute() ? data_home : "/" / variable("HOME") / ".local/share") / "pgon";
}

Token token_from_environment() {
  return Token(variable("PGON_TOKEN").native());
}

}  // namespace pgon
