#pragma once

#include <gtest/gtest.h>

#include <string>

#include "tests/support/files.h"
#include "tests/support/shell.h"

namespace pgon::test {

// For tests that run commands in a folder of their own.
class InFolder : public testing::Test {
 protected:
  ShellResult run(const std::string& command) const { return shell(command, folder_.path()); }

  // The stdout of a command that must succeed.
  std::string output(const std::string& command) const {
    const ShellResult result = run(command);
    EXPECT_EQ(result.exit_code, 0) << command << '\n' << result.err;
    return result.out;
  }

  // The stderr of a command that must be refused.
  std::string refusal(const std::string& command) const {
    const ShellResult result = run(command);
    EXPECT_EQ(result.exit_code, 2) << command;
    EXPECT_EQ(result.out, "") << command;
    return result.err;
  }

  TempDir folder_;
};

}  // namespace pgon::test
