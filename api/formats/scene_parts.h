#pragma once

#include <optional>
#include <string_view>

#include "engine/core/job.h"
#include "engine/scene/scene.h"

namespace pgon {

// How a format's text can be cut between shapes. A cut is only a guess, but it is proved when the
// text from the previous cut up to it reads as whole shapes.
struct SceneCutter {
  // The first place from `from` on where a top-level shape seems to begin, or npos.
  std::size_t (*find_cut)(std::string_view text, std::size_t from);
  // Reads the text before the first cut, between two cuts, or after the last.
  Scene (*read_part)(std::string_view part, bool first, bool last, const Job& job);
};

// Reads a long text part by part, in cache and on several threads. Gives nothing for a short text,
// a wrong cut or any fault; reading the text whole then finds the scene or the fault's place.
std::optional<Scene> read_in_parts(std::string_view text, const SceneCutter& cutter, Job& job);

}  // namespace pgon
