#pragma once

#include <string>

#include "api/grading/token.h"
#include "server/cli/command.h"

// Where the commands find stored suites and the token.

namespace pgon {

FlagGroup data_flags();

// --data, or `pgon` in the XDG data home.
std::string data_folder_from(const Options& flags);

// PGON_TOKEN, which is no flag because every user can see a command line.
Token token_from_environment();

}  // namespace pgon
