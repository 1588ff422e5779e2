#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "api/operations/judging.h"
#include "tests/support/asking.h"
#include "tests/support/colors.h"
#include "tests/support/scenes.h"

namespace pgon::test {

inline Image decoded(const std::string& bytes) {
  Job job;
  return read_picture(bytes, job);
}

inline Image rendered(const std::string& scene, const RawOptions& options = {}) {
  return decoded(ask("render", {scene}, options));
}

// `reference` is a scene's text or a picture file.
inline Verdict verdict_on(const std::string& reference, Image picture,
                          const RawOptions& options = {}) {
  Job job;
  const Input input{.bytes = reference};
  const ReferenceInput read(input, Options(judging_options(), options), job);
  return judge(read.reference(), read.answer_from(std::move(picture), job), job);
}

inline Image painted(Image picture, std::initializer_list<Span> spans, Pixel color) {
  for (const auto [y, begin, end] : spans) std::fill_n(&picture.at(begin, y), end - begin, color);
  return picture;
}

inline Image black_canvas() {
  return {50, 50, kBlackPixel};
}

inline Image red_triangle() {
  return painted(black_canvas(), {{1, 1, 5}, {2, 1, 4}, {3, 1, 3}, {4, 1, 2}}, kRedPixel);
}

// What a loop that includes its right end paints.
inline Image long_red_triangle() {
  return painted(red_triangle(), {{1, 5, 6}, {2, 4, 5}, {3, 3, 4}, {4, 2, 3}}, kRedPixel);
}

template <class Work>
std::string refusal(const Work& work) {
  return error_of(work).what();
}

}  // namespace pgon::test
