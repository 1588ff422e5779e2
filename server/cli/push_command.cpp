#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/formats/escape.h"
#include "api/grading/gradebook.h"
#include "api/grading/store.h"
#include "engine/core/error.h"
#include "server/cli/commands.h"
#include "server/cli/data_folder.h"
#include "server/cli/files.h"
#include "server/cli/grader.h"
#include "server/http/suite_client.h"

namespace pgon {
namespace {

// The token of this machine's own server is sent to no other machine.
std::string token_for(const ServerUrl& url, const Options& flags) {
  Token token = token_from_environment();
  if (token.secret().empty() && url.is_loopback()) {
    token = Token::of_folder(data_folder_from(flags), false);
  }
  if (token.secret().empty()) {
    reject("set PGON_TOKEN to the server's token, which is in the file `token` of its data folder");
  }
  return token.secret();
}

// What must go before the new rules arrive: files that the suite no longer has, and hidden cases
// that those rules do not hide. A case goes before its picture, so it is never without one.
std::vector<std::string> outdated(const std::string& listing, const Files& files,
                                  const SuiteConfig& config) {
  const auto stored = nlohmann::json::parse(listing);
  std::vector<std::string> names = stored.value("orphans", std::vector<std::string>());
  for (const auto& entry : stored.at("cases")) {
    const bool exposed =
        entry.at("hidden").get<bool>() && !config.rules_for(entry.at("name")).is_hidden();
    for (const auto& name : {entry.at("input"), entry.at("expected")}) {
      if (name.is_null()) continue;
      const bool kept = std::ranges::count(files, name.get<std::string>(), &File::name) > 0;
      if (!kept || exposed) names.push_back(name);
    }
  }
  return names;
}

int push(const Invocation& call) {
  const std::string& path = call.arguments[0];
  const Suite suite = open_valid_suite(path);
  Files files = read_suite_files(path);
  if (files[0].name != kConfigName) files.insert(files.begin(), {std::string(kConfigName), "{}\n"});
  for (const File& file : files) check_storable(file.name);

  const ServerUrl url(call.arguments[1], suite.name);
  SuiteClient client(url, token_for(url, call.flags));
  if (const std::optional<std::string> listing = client.describe()) {
    for (const std::string& name : outdated(*listing, files, suite.config)) client.remove(name);
  }
  for (const File& file : files) client.put(file);
  write_output("-", printable(fmt::format("Pushed {} cases to {}{}\n", suite.cases.size(),
                                          url.origin, url.suite_path)));
  return 0;
}

}  // namespace

Command suite_push_command() {
  return {"suite push",
          "Store a suite on a server, with the token in PGON_TOKEN",
          {{"suite", "The suite's folder"},
           {"url", "Such as http://localhost:8080; add /v1/suites/NAME for another name"}},
          {data_flags()},
          push};
}

}  // namespace pgon
