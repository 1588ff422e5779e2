#pragma once

#include <cstdint>
#include <set>
#include <string_view>

#include "api/formats/folder.h"
#include "engine/judge/mistakes.h"

namespace pgon {

std::string_view topic_name(Topic topic);

// Reads `flat,color,depth`.
std::set<Topic> parse_topics(std::string_view names);

// A ready assignment: suite.json, cases/, files/ and starter/. Its visible cases fail every
// mistake of the topics, and the seed decides its hidden ones.
Files new_suite(const std::set<Topic>& topics, std::uint64_t seed);

}  // namespace pgon
