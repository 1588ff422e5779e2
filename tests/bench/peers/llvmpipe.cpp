#include <algorithm>
#include <bit>
#include <cstddef>

#include "tests/bench/peers/mesa.h"
#include "tests/bench/peers/peer.h"

namespace pgon::bench {
namespace {

// Geometry waits in buffer objects. Triangles are one call; other polygons take the stencil method
// of the OpenGL Programming Guide.
class Llvmpipe final : public Peer {
 public:
  Llvmpipe(int width, int height) : context_(width, height, OSMESA_BGRA) {
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, width, 0, height, 0, -1);
    glDisable(GL_DITHER);
    std::array<GLuint, 2> buffers{};
    glGenBuffers(2, buffers.data());
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glVertexPointer(3, GL_FLOAT, sizeof(Vertex), nullptr);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(Vertex), offset(offsetof(Vertex, color)));
  }

  void load(const Workload& workload) override {
    workload_ = &workload;
    triangles_ = std::ranges::all_of(workload.sizes, [](std::uint32_t size) { return size == 3; });
    std::vector<Vertex> vertices;
    vertices.reserve(workload.vertices.size());
    for (const auto& [x, y, z, color] : workload.vertices) {
      vertices.push_back({float(x), float(y), float(z), color});
    }
    context_.make_current();
    upload(GL_ARRAY_BUFFER, vertices);
    upload(GL_ELEMENT_ARRAY_BUFFER, workload.indices);
    glShadeModel(workload.shaded ? GL_SMOOTH : GL_FLAT);
    (workload.shaded ? glEnable : glDisable)(GL_DEPTH_TEST);
    (triangles_ ? glDisable : glEnable)(GL_STENCIL_TEST);
  }

  void draw() override {
    context_.make_current();
    const bool colors_only = triangles_ && !workload_->shaded;
    glClear(GL_COLOR_BUFFER_BIT | (colors_only ? 0 : GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT));
    if (!triangles_) {
      workload_->for_each_polygon([&](std::span<const std::uint32_t> polygon) { fan(polygon); });
    } else if (workload_->indices.size() == workload_->vertices.size()) {
      glDrawArrays(GL_TRIANGLES, 0, GLsizei(workload_->vertices.size()));
    } else {
      glDrawElements(GL_TRIANGLES, GLsizei(workload_->indices.size()), GL_UNSIGNED_INT, nullptr);
    }
    glFinish();
  }

  const std::uint32_t* row(int y) const override { return context_.canvas().row(y).data(); }

 private:
  struct Vertex {
    float x, y, z;
    Pixel color;
  };

  static const void* offset(std::size_t bytes) { return std::bit_cast<const void*>(bytes); }

  template <class T>
  static void upload(GLenum target, const std::vector<T>& data) {
    glBufferData(target, GLsizeiptr(data.size() * sizeof(T)), data.data(), GL_STATIC_DRAW);
  }

  // The first fan leaves the parity in the stencil; the second paints where it is odd.
  static void fan(std::span<const std::uint32_t> polygon) {
    for (const bool paints : {false, true}) {
      const GLboolean mask = paints ? GL_TRUE : GL_FALSE;
      glColorMask(mask, mask, mask, mask);
      glStencilFunc(paints ? GL_NOTEQUAL : GL_ALWAYS, 0, 1);
      glStencilOp(GL_KEEP, GL_KEEP, paints ? GL_ZERO : GL_INVERT);
      glDrawArrays(GL_TRIANGLE_FAN, GLint(polygon[0]), GLsizei(polygon.size()));
    }
  }

  MesaContext context_;
  const Workload* workload_ = nullptr;
  bool triangles_ = true;
};

}  // namespace

std::unique_ptr<Peer> make_llvmpipe(int width, int height) {
  return std::make_unique<Llvmpipe>(width, height);
}

}  // namespace pgon::bench
