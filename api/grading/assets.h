#pragma once

#include <string_view>

#include "api/formats/folder.h"

// The files of api/grading/assets, which the program carries.

namespace pgon {

std::string_view asset(std::string_view name);

// Those in a folder, named by their paths inside it. Scripts are executable.
Files assets_in(std::string_view folder);

}  // namespace pgon
