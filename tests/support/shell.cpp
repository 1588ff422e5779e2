#include "tests/support/shell.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "tests/support/files.h"

namespace pgon::test {

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string shell_preamble(const std::filesystem::path& folder) {
  std::string script = "cd " + shell_word(folder) + " || exit 125\n";
  script += "export PATH=" + shell_word(build_path("")) + ":\"$PATH\" no_proxy='*'\n";
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string variable = *entry;
    if (variable.starts_with("PGON_")) {
      script += "unset " + shell_word(variable.substr(0, variable.find('='))) + "\n";
    }
  }
  return script;
}

int exit_code_of(int status) {
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

ShellResult shell(const std::string& command, const std::filesystem::path& folder,
                  std::string_view input) {
  const TempDir streams;
  write_file(streams / "in", input);
  const std::string script = "exec <" + shell_word(streams / "in") + " >" +
                             shell_word(streams / "out") + " 2>" + shell_word(streams / "err") +
                             "\n" + shell_preamble(folder) + command;
  const int status = std::system(script.c_str());  // NOLINT(bugprone-command-processor)
  return {exit_code_of(status), read_file(streams / "out"), read_file(streams / "err")};
}

}  // namespace pgon::test
