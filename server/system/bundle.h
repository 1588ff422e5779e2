#pragma once

#include <string>

#include "api/formats/folder.h"

namespace pgon {

// The file of the running program, even if the loader was started by hand.
std::string own_program();

// A folder that runs on any Linux of this architecture: the script `pgon`, and in lib/ the running
// program with its libraries and its loader.
Files own_bundle();

}  // namespace pgon
