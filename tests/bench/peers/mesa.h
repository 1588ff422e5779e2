#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include "engine/scene/image.h"

namespace pgon::bench {

// An OpenGL context on llvmpipe, drawing on the calling thread, with depth and stencil buffers.
// It is current from its construction.
class MesaContext {
 public:
  // `format` is OSMESA_RGBA, in which the canvas holds Pixels, or OSMESA_BGRA.
  MesaContext(int width, int height, GLenum format = OSMESA_RGBA);
  ~MesaContext();
  MesaContext(const MesaContext&) = delete;
  MesaContext& operator=(const MesaContext&) = delete;

  void make_current();

  // Complete after glFinish. Row 0 is OpenGL's y = 0.
  const Image& canvas() const { return canvas_; }

 private:
  Image canvas_;
  OSMesaContext context_;
};

}  // namespace pgon::bench
