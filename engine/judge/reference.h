#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/core/job.h"
#include "engine/judge/verdict.h"
#include "engine/scene/display_list.h"
#include "engine/scene/scene.h"

namespace pgon {

class Model;

// What answers are judged against. Whatever it works out is kept for the next answer, and any
// number of threads may use it at once.
class Reference {
 public:
  using Builder = std::function<DisplayList(const Settings&, Job&)>;

  // `scene` must outlive this. `build` makes its display lists; by default build_display_list.
  Reference(const Scene& scene, Criteria criteria, Job& job, Builder build = {});
  // Without `background` it is the picture's most common colour.
  Reference(Image picture, std::optional<Pixel> background, Criteria criteria);
  ~Reference();

  const Criteria& criteria() const { return criteria_; }
  int width() const;
  int height() const;
  Pixel background() const;
  // Under the scene's own settings; null for a picture.
  const DisplayList* list() const;

  // Draws the expected picture now, rather than for the first answer.
  void prepare(Job& job) const;

  // Every choice that the criteria leave open, the plainest first.
  const std::vector<Convention>& conventions() const { return conventions_; }
  // The reference under a convention's sample and ties.
  const Model& model(const Convention& convention, Job& job) const;

  // The picture of a program with these mistakes, rows by scene y.
  Image draw(const Variant& variant, Job& job) const;

 private:
  const Scene* scene_ = nullptr;
  Builder build_;
  Criteria criteria_;
  std::vector<Convention> conventions_;
  std::unique_ptr<Model> own_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<Sample, Ties>, std::unique_ptr<Model>> others_;
};

}  // namespace pgon
