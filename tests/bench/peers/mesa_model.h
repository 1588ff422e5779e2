#pragma once

#include <span>

#include "tests/bench/peers/mesa.h"
#include "tests/solids/world.h"

namespace pgon::bench {

// A model in buffer objects, seen through a camera of OpenGL's own making.
class MesaModel {
 public:
  // With normals it is white and lit as kModelLights says; without, it has its vertex colours.
  MesaModel(const test::Model& model, const test::Viewpoint& view, GLenum format,
            std::span<const test::Triple> normals = {});

  // Row 0 is the bottom one.
  const Image& draw();
  const Image& canvas() const { return context_.canvas(); }

 private:
  MesaContext context_;
  GLsizei corners_;
};

inline constexpr const char* kModelLights =
    R"("lights": [{"type": "ambient", "color": [0.2, 0.2, 0.2]},
       {"type": "directional", "toward": [-1, 2, 3], "color": [0.8, 0.8, 0.8]}],)";

}  // namespace pgon::bench
