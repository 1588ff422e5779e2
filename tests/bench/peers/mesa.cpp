#include "tests/bench/peers/mesa.h"

#include <cstdlib>
#include <stdexcept>
#include <string_view>

namespace pgon::bench {

MesaContext::MesaContext(int width, int height, GLenum format) : canvas_(width, height, 0) {
  setenv("LP_NUM_THREADS", "0", 1);
  context_ = OSMesaCreateContextExt(format, 24, 8, 0, nullptr);
  make_current();
  const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  if (!renderer.starts_with("llvmpipe")) throw std::runtime_error("OSMesa is not llvmpipe");
}

MesaContext::~MesaContext() {
  OSMesaDestroyContext(context_);
}

void MesaContext::make_current() {
  if (context_ != nullptr && OSMesaGetCurrentContext() == context_) return;
  if (OSMesaMakeCurrent(context_, canvas_.pixels.data(), GL_UNSIGNED_BYTE, canvas_.width,
                        canvas_.height) == GL_FALSE) {
    throw std::runtime_error("OSMesa gave no context");
  }
}

}  // namespace pgon::bench
