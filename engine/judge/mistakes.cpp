#include "engine/judge/mistakes.h"

#include <algorithm>

namespace pgon {

const Cause* find_cause(std::string_view name) {
  const auto found = std::ranges::find(catalogue(), name, &Cause::name);
  return found != catalogue().end() ? &*found : nullptr;
}

std::string Mistake::name() const {
  return std::string(cause->name) + (form->name.empty() ? "" : ":") + form->name;
}

std::span<const Mistake> all_mistakes() {
  static const std::vector<Mistake> kAll = [] {
    std::vector<Mistake> all;
    for (const Cause& cause : catalogue()) {
      for (const Form& form : cause.forms) all.push_back({&cause, &form});
    }
    return all;
  }();
  return kAll;
}

Variant Variant::with(Mistake mistake) const {
  Variant more = without(mistake.cause);
  more.mistakes_.insert(std::ranges::upper_bound(more.mistakes_, mistake), mistake);
  return more;
}

Variant Variant::with(const Variant& others) const {
  Variant more = *this;
  for (const Mistake& mistake : others.mistakes_) more = more.with(mistake);
  return more;
}

Variant Variant::without(const Cause* cause) const {
  Variant fewer = *this;
  std::erase_if(fewer.mistakes_, [&](const Mistake& mistake) { return mistake.cause == cause; });
  return fewer;
}

bool Variant::has(const Cause* cause) const {
  return std::ranges::find(mistakes_, cause, &Mistake::cause) != mistakes_.end();
}

}  // namespace pgon
