#include "tests/bench/calls.h"

#include <fmt/format.h>

#include "tests/bench/bench.h"

namespace pgon::bench {

void add_times(const Call& call, const test::TestServer& server, std::vector<std::string>& cells) {
  std::vector<std::string> options;
  std::string flags;
  for (const auto& [name, value] : call.options) {
    flags += " --" + options.emplace_back(fmt::format("{}={}", name, value));
  }
  const std::string body = call.files.size() == 1 ? "--data-binary @" + call.files[0]
                                                  : fmt::format("-F reference=@{} -F actual=@{}",
                                                                call.files[0], call.files[1]);
  const std::string fetch = fmt::format("curl -qsSf -o /dev/null {} '{}/v1/{}?{}'", body,
                                        server.url(), call.operation, fmt::join(options, "&"));
  const std::string command =
      fmt::format("pgon {} {}{} >/dev/null", call.operation, fmt::join(call.files, " "), flags);
  for (const double time : race({[&] { run_or_throw(fetch, server.folder()); },
                                 [&] { run_or_throw(command, server.folder()); }})) {
    cells.push_back(figure(time));
  }
}

}  // namespace pgon::bench
