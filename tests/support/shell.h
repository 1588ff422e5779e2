#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pgon::test {

struct ShellResult {
  int exit_code = 0;  // 128 + N after signal N
  std::string out;
  std::string err;
};

// Runs a command line with /bin/sh in `folder`, with the built `pgon` first on PATH, `input` on
// stdin and none of the caller's PGON_* variables.
ShellResult shell(const std::string& command, const std::filesystem::path& folder = ".",
                  std::string_view input = {});

// `text` as one word for the shell.
std::string shell_word(const std::string& text);

// The start of a script that `shell` and TestServer share.
std::string shell_preamble(const std::filesystem::path& folder);

// A wait status as the shell reports it.
int exit_code_of(int status);

}  // namespace pgon::test
