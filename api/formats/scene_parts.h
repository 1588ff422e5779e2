#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/core/job.h"
#include "engine/scene/scene.h"

namespace pgon {

// The first place from `from` on where a part may begin, or npos.
using FindCut = std::size_t (*)(std::string_view text, std::size_t from);

// Parts that fit a cache, or none if the text is too short for them to pay.
std::vector<std::string_view> cut_up(std::string_view text, FindCut find_cut);

// How a format's text can be cut between shapes. A cut is only a guess, but it is proved when the
// text from the previous cut up to it reads as whole shapes.
struct SceneCutter {
  FindCut find_cut;  // where a top-level shape seems to begin
  // Reads the text before the first cut, between two cuts, or after the last.
  Scene (*read_part)(std::string_view part, bool first, bool last, const Job& job);
};

// Reads a long text part by part, in cache and on several threads. Gives nothing for a short text,
// a wrong cut or any fault; reading the text whole then finds the scene or the fault's place.
std::optional<Scene> read_in_parts(std::string_view text, const SceneCutter& cutter, Job& job);

}  // namespace pgon
