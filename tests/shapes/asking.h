#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "api/operations/operation.h"
#include "engine/core/error.h"
#include "tests/engine/drawing.h"

namespace pgon::test {

inline constexpr Pixel kRed = make_pixel(255, 0, 0);
inline constexpr Pixel kBlue = make_pixel(0, 0, 255);
inline constexpr Pixel kDark = make_pixel(0, 0, 0);

// The body of an operation's reply.
inline std::string ask(std::string_view name, std::initializer_list<std::string> inputs,
                       const RawOptions& options = {}) {
  std::vector<Input> bodies;
  for (const std::string& bytes : inputs) bodies.push_back({.bytes = bytes});
  Job job;
  const Operation& operation = *std::ranges::find(operations(), name, &Operation::name);
  return perform(operation, std::move(bodies), options, job).body;
}

// The pointer and the message with which it is refused.
inline std::string refusal(std::string_view name, const std::string& scene,
                           const RawOptions& options = {}) {
  try {
    ask(name, {scene}, options);
  } catch (const Error& error) {
    return error.place.pointer.value_or("") + ": " + error.what();
  }
  return "no refusal";
}

// Whether the picture is black but for these spans, which are white.
inline bool shows_only(const Image& image, const SpanList& spans) {
  Image expected(image.width, image.height, kDark);
  for (const auto [y, begin, end] : spans) {
    std::fill_n(&expected.at(begin, y), end - begin, make_pixel(255, 255, 255));
  }
  return image == expected;
}

// A scene of these shapes on the default canvas.
inline std::string scene_of(const std::string& shapes, const std::string& settings = "") {
  return "{" + settings + R"("shapes":[)" + shapes + "]}";
}

}  // namespace pgon::test
