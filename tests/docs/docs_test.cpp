// Runs the manual: each page's `sh` blocks in order, as one script beside a copy of examples/.
// A `bash` block needs something that a test lacks, such as a container engine, and is only parsed.

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "tests/support/server.h"
#include "tests/support/shell.h"

namespace pgon::test {
namespace {

namespace fs = std::filesystem;

// An error status fails curl, and a failing verdict does not fail pgon.
constexpr std::string_view kPreamble = R"(
set -e -o pipefail
curl() { command curl -q --fail-with-body --silent --show-error "$@"; }
pgon() { command pgon "$@" || [ $? = 1 ]; }
set -x
)";

std::vector<std::string> pages() {
  std::vector<std::string> found{"README.md"};
  for (const fs::path& file : fs::directory_iterator(source_path("docs"))) {
    if (file.extension() == ".md") found.push_back("docs" / file.filename());
  }
  std::ranges::sort(found);
  return found;
}

std::vector<std::string> between(const std::string& text, const std::string& open,
                                 const std::string& close) {
  std::vector<std::string> found;
  for (std::size_t at = 0; (at = text.find(open, at)) != std::string::npos;) {
    at += open.size();
    found.push_back(text.substr(at, text.find(close, at) - at));
  }
  return found;
}

std::string script_of(const std::string& page, const std::string& language) {
  std::string script;
  for (const std::string& block : between(page, "```" + language + "\n", "```")) script += block;
  return script;
}

class Page : public testing::TestWithParam<std::string> {
 protected:
  const fs::path path = source_path(GetParam());
  const std::string text = read_file(path);
};

TEST_P(Page, CommandsRun) {
  const std::string token = "PGON_TOKEN=0123456789abcdef0123456789abcdef";
  const TestServer server("", token);
  const TempDir folder;
  fs::copy(source_path("examples"), folder / "examples", fs::copy_options::recursive);
  std::string script = std::string(kPreamble) + script_of(text, "sh");
  const std::string usual = "localhost:8080";
  for (std::size_t at = 0; (at = script.find(usual, at)) != std::string::npos;) {
    script.replace(at, usual.size(), "127.0.0.1:" + std::to_string(server.port()));
  }
  const ShellResult run = shell(
      token + R"( HOME="$PWD" XDG_DATA_HOME="$PWD" bash -c )" + shell_word(script), folder.path());
  EXPECT_EQ(run.exit_code, 0) << run.err;
  const ShellResult parsed = shell("bash -n", folder.path(), script_of(text, "bash"));
  EXPECT_EQ(parsed.exit_code, 0) << parsed.err;
}

TEST_P(Page, LinksLeadSomewhere) {
  for (const std::string& link : between(text, "](", ")")) {
    if (link.starts_with("http")) continue;
    EXPECT_TRUE(fs::exists(path.parent_path() / link.substr(0, link.find('#')))) << link;
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, Page, testing::ValuesIn(pages()), [](const auto& page) {
  std::string name = fs::path(page.param).stem();
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace pgon::test
