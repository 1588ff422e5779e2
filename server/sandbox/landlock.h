#pragma once

#include <span>
#include <string>

#include "api/formats/descriptor.h"

namespace pgon {

// The versions of Landlock that first guard these.
inline constexpr int kLandlockTruncation = 3;
inline constexpr int kLandlockSignals = 6;

// The kernel's version of Landlock; 0 if it has none.
int landlock_version();

// A ruleset under which a process can read and run what is in `readable`, use the harmless devices,
// do as it likes in `scratch`, and touch no other file. Paths that do not exist are passed over.
Descriptor make_ruleset(int version, std::span<const std::string> readable,
                        const std::string& scratch);

}  // namespace pgon
