#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "engine/judge/switches.h"
#include "engine/judge/verdict.h"
#include "engine/render/probe.h"
#include "engine/scene/scene.h"

namespace pgon {

// A reference under one choice of sample and ties. Threads may share it.
class Model {
 public:
  // `scene` must outlive this.
  Model(const Scene& scene, DisplayList list, std::optional<double> slack);
  Model(Image picture, Pixel background);

  int width() const { return width_; }
  int height() const { return height_; }
  const Color& background() const { return background_; }
  // Null for a picture.
  const DisplayList* list() const { return list_ ? &*list_ : nullptr; }

  // Each is made at first need. The probe needs a list, and its margin is the slack.
  const std::shared_ptr<const Image>& image(Job& job) const;
  const Probe& probe(Job& job) const;

  Fixed slack() const { return slack_; }
  bool uses_depth() const { return list_ && list_->visibility != Visibility::painter; }
  // How far apart two depths may be and still go either way.
  double depth_margin() const;
  // Whether it is made of plain polygons, which is all that the catalogue's rasterizer draws.
  bool is_drawable() const { return drawable_; }
  bool is_antialiased() const { return list_ && list_->antialias > 1; }
  // Soft pixels are those near lines and curves, or all if it is antialiased.
  bool has_soft_parts() const { return is_antialiased(); }
  bool is_soft(int /*x*/, int /*y*/, Job& /*job*/) const { return is_antialiased(); }
  // The colour that a shape would have without its vertex colours.
  std::optional<Color> own_color(const Item& item) const;

  // Roughly the nanoseconds that the textbook rasterizer takes to draw it.
  double effort() const;
  // Whether it can be drawn with these switches.
  bool supports(const Switches& switches) const;
  // False if the switches plainly change nothing, or cost too much to try.
  bool is_worth_trying(const Switches& switches) const;

 private:
  const Scene* scene_ = nullptr;
  std::optional<DisplayList> list_;
  int width_;
  int height_;
  Color background_;
  Fixed slack_ = 0;
  bool drawable_ = false;

  mutable std::mutex image_mutex_;
  mutable std::shared_ptr<const Image> image_;
  mutable std::mutex probe_mutex_;
  mutable std::optional<Probe> probe_;
};

}  // namespace pgon
