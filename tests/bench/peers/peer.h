#pragma once

#include <memory>
#include <string_view>

#include "engine/scene/image.h"
#include "tests/bench/workloads.h"

namespace pgon::bench {

// Another rasterizer with a canvas of its own, on one thread and without antialiasing.
class Peer {
 public:
  virtual ~Peer() = default;
  // Converts the workload, which must stay alive, to the form that the peer draws fastest.
  virtual void load(const Workload& workload) = 0;
  // Clears the canvas and draws.
  virtual void draw() = 0;
  // Four bytes a pixel: blue, green, red and one that means nothing.
  virtual const std::uint32_t* row(int y) const = 0;
  // Its cairo_t or gdImagePtr, for drawing other things than polygons.
  virtual void* handle() { return nullptr; }
};

// Only llvmpipe has vertex colours and depth.
std::unique_ptr<Peer> make_cairo(int width, int height);
std::unique_ptr<Peer> make_agg(int width, int height);
std::unique_ptr<Peer> make_libgd(int width, int height);
std::unique_ptr<Peer> make_llvmpipe(int width, int height);

// Throws unless the peer's picture is recognisably `expected`. Peers round in their own ways, so
// this asks only that most painted pixels have about the right colour nearby.
void check_drawn(std::string_view name, const Peer& peer, const Image& expected);

}  // namespace pgon::bench
