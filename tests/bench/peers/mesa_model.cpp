#include "tests/bench/peers/mesa_model.h"

#include <cmath>
#include <numbers>

namespace pgon::bench {
namespace {

using namespace test;

// What gluPerspective or glOrtho, and then gluLookAt, would do.
void set_camera(const Viewpoint& view) {
  const double top =
      view.extent > 0 ? view.extent / 2 : view.near * std::tan(view.fov * std::numbers::pi / 360);
  const double side = top * view.width / view.height;
  glMatrixMode(GL_PROJECTION);
  (view.extent > 0 ? glOrtho : glFrustum)(-side, side, -top, top, view.near, view.far);

  const Triple back = unit(view.eye - view.target);
  const Triple right = unit(outer({0, 1, 0}, back));
  const Triple up = outer(back, right);
  const std::array<double, 16> columns{right[0], up[0], back[0], 0, right[1], up[1], back[1], 0,
                                       right[2], up[2], back[2], 0, 0,        0,     0,       1};
  glMatrixMode(GL_MODELVIEW);
  glLoadMatrixd(columns.data());
  glTranslated(-view.eye[0], -view.eye[1], -view.eye[2]);
}

// OpenGL's default material takes 0.2 of the ambient light and 0.8 of a white source.
void set_lights() {
  constexpr std::array<float, 4> kWhiteLight{1, 1, 1, 1};
  constexpr std::array<float, 4> kToward{-1, 2, 3, 0};
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, kWhiteLight.data());
  glLightfv(GL_LIGHT0, GL_POSITION, kToward.data());
  glEnable(GL_LIGHT0);
  glEnable(GL_LIGHTING);
}

template <class T>
void upload(GLenum target, const std::vector<T>& data) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, GLsizeiptr(data.size() * sizeof(T)), data.data(), GL_STATIC_DRAW);
}

void upload_floats(GLenum array, std::span<const Triple> triples) {
  std::vector<float> floats;
  for (const Triple& triple : triples) floats.insert(floats.end(), triple.begin(), triple.end());
  upload(GL_ARRAY_BUFFER, floats);
  glEnableClientState(array);
}

}  // namespace

MesaModel::MesaModel(const Model& model, const Viewpoint& view, GLenum format,
                     std::span<const Triple> normals)
    : context_(view.width, view.height, format), corners_(GLsizei(3 * model.faces.size())) {
  set_camera(view);
  glDisable(GL_DITHER);
  glEnable(GL_DEPTH_TEST);
  glClearColor(0, 0, 0, 1);
  upload(GL_ELEMENT_ARRAY_BUFFER, model.faces);
  upload_floats(GL_VERTEX_ARRAY, model.vertices);
  glVertexPointer(3, GL_FLOAT, 0, nullptr);
  if (normals.empty()) {
    upload_floats(GL_COLOR_ARRAY, model.colors);
    glColorPointer(3, GL_FLOAT, 0, nullptr);
  } else {
    upload_floats(GL_NORMAL_ARRAY, normals);
    glNormalPointer(GL_FLOAT, 0, nullptr);
    set_lights();
  }
}

const Image& MesaModel::draw() {
  context_.make_current();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glDrawElements(GL_TRIANGLES, corners_, GL_UNSIGNED_INT, nullptr);
  glFinish();
  return context_.canvas();
}

}  // namespace pgon::bench
