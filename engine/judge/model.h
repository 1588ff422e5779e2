#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "engine/judge/item_boxes.h"
#include "engine/judge/soft_mask.h"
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
  const ItemBoxes& item_boxes(Job& job) const;
  // Null if the model has no soft items, or is soft all over.
  const SoftMask* soft_mask(Job& job) const;

  Fixed slack() const { return slack_; }
  bool uses_depth() const { return list_ && list_->visibility != Visibility::painter; }
  // How far apart two depths may be and still go either way.
  double depth_margin() const;
  // Whether the catalogue's rasterizer can draw it: it has no antialiasing and no seed fill.
  bool is_drawable() const { return drawable_; }
  bool is_antialiased() const { return list_ && list_->antialias > 1; }
  bool has_soft_items() const { return soft_items_; }
  // The colour that a shape would have without its vertex colours.
  std::optional<Color> own_color(const Item& item) const;

  // Roughly the nanoseconds that the textbook rasterizer takes to draw it, or these rows.
  double effort() const { return efforts().back(); }
  double effort(std::span<const int> rows) const;
  // Whether it can be drawn with these switches.
  bool supports(const Switches& switches) const;
  // False if the switches plainly change nothing, or cost too much to try.
  bool is_worth_trying(const Switches& switches) const;

 private:
  // For each row and for the end, the effort of the rows before it. Made at first need.
  const std::vector<double>& efforts() const;
  double effort_of(const Item& item) const;

  const Scene* scene_ = nullptr;
  std::optional<DisplayList> list_;
  int width_;
  int height_;
  Color background_;
  Fixed slack_ = 0;
  bool drawable_ = false;
  bool soft_items_ = false;

  mutable std::mutex image_mutex_;
  mutable std::shared_ptr<const Image> image_;
  mutable std::mutex probe_mutex_;
  mutable std::optional<Probe> probe_;
  mutable std::mutex boxes_mutex_;
  mutable std::optional<ItemBoxes> boxes_;
  mutable std::mutex mask_mutex_;
  mutable std::optional<SoftMask> mask_;
  mutable std::once_flag efforts_made_;
  mutable std::vector<double> efforts_;
};

}  // namespace pgon
