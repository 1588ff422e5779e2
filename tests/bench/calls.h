#pragma once

#include <string>
#include <vector>

#include "api/formats/options.h"
#include "tests/support/server.h"

namespace pgon::bench {

// An operation on files in a server's folder: a scene, or a reference and an answer.
struct Call {
  std::string operation;
  std::vector<std::string> files;
  RawOptions options;
};

// Adds two cells: its time through curl, and as a command.
void add_times(const Call& call, const test::TestServer& server, std::vector<std::string>& cells);

}  // namespace pgon::bench
