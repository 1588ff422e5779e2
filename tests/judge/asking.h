#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "api/operations/judging.h"
#include "engine/core/error.h"

namespace pgon::test {

inline constexpr Pixel kBlackPixel = make_pixel(0, 0, 0);
inline constexpr Pixel kRedPixel = make_pixel(255, 0, 0);
inline constexpr Pixel kGreenPixel = make_pixel(0, 255, 0);
inline constexpr Pixel kWhitePixel = make_pixel(255, 255, 255);

// Its spans are [1,1,5] [2,1,4] [3,1,3] [4,1,2].
inline const std::string kRedTriangle = "3 1 0 0\n1 1\n1 5\n5 1\n";

inline std::string perform_on(std::string_view operation, const std::vector<std::string>& files,
                              const RawOptions& options = {}, ThreadPool* pool = nullptr) {
  std::vector<Input> inputs(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) inputs[i].bytes = files[i];
  Job job({}, pool);
  return perform(*std::ranges::find(operations(), operation, &Operation::name), std::move(inputs),
                 options, job)
      .body;
}

inline Image decoded(const std::string& bytes) {
  Job job;
  return read_picture(bytes, job);
}

inline Image rendered(const std::string& scene, const RawOptions& options = {}) {
  return decoded(perform_on("render", {scene}, options));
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
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace pgon::test
