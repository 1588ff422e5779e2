#include "engine/core/limits.h"

#include "engine/core/error.h"

namespace pgon {

void Limits::check_body(std::int64_t bytes) const {
  if (bytes <= body) return;
  fail(Fault::over_limit, "the input is larger than the limit of {} bytes (--max-body)", body);
}

void Limits::check_picture(std::int64_t width, std::int64_t height) const {
  if (width > side || height > side) {
    fail(Fault::over_limit, "a picture of {} x {} is over the limit of {} a side (--max-side)",
         width, height, side);
  }
  if (width * height > pixels) {
    fail(Fault::over_limit, "a picture of {} x {} is over the limit of {} pixels (--max-pixels)",
         width, height, pixels);
  }
}

void Limits::check_vertices(std::int64_t count) const {
  if (count <= vertices) return;
  fail(Fault::over_limit, "the scene needs more than the limit of {} vertices (--max-vertices)",
       vertices);
}

void Limits::check_nesting(std::int64_t depth) const {
  if (depth <= nesting) return;
  fail(Fault::over_limit, "the input nests deeper than the limit of {} (--max-nesting)", nesting);
}

void Limits::check_reply(std::int64_t bytes) const {
  if (bytes <= reply) return;
  fail(Fault::over_limit, "the reply would be larger than the limit of {} bytes (--max-reply)",
       reply);
}

}  // namespace pgon
