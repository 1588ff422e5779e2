#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "tests/engine/drawing.h"
#include "tests/support/asking.h"
#include "tests/support/colors.h"

namespace pgon::test {

// The pointer and the message with which it is refused.
inline std::string refusal(std::string_view name, const std::string& scene,
                           const RawOptions& options = {}) {
  const Error error = error_of([&] { ask(name, scene, options); });
  return error.place.pointer.value_or("") + ": " + error.what();
}

// Whether the picture is black but for these spans, which are white.
inline bool shows_only(const Image& image, const SpanList& spans) {
  Image expected(image.width, image.height, kBlackPixel);
  for (const auto [y, begin, end] : spans) {
    std::fill_n(&expected.at(begin, y), end - begin, kWhitePixel);
  }
  return image == expected;
}

// A scene of these shapes on the default canvas.
inline std::string scene_of(const std::string& shapes, const std::string& settings = "") {
  return "{" + settings + R"("shapes":[)" + shapes + "]}";
}

}  // namespace pgon::test
