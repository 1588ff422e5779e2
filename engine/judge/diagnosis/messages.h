#pragma once

#include <span>
#include <string>

#include "engine/judge/diagnosis/diagnosis.h"

// What a student is told.

namespace pgon {

// Sets the verdict's `diagnosis`, `explanations` and `explained`.
void report(std::span<const Hypothesis> explanations, Trial& trial, Verdict& verdict);

// The finding for an answer that is `width` x `height`, where `scale` was expected.
NamedCause wrong_size(int width, int height, int scale, const Verdict& verdict);

// One or two sentences about the whole verdict.
std::string summarize(const Verdict& verdict, const Image& answer);

}  // namespace pgon
