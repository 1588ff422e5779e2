#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The catalogue of students' mistakes, which diagnosis, `allow`, `variant` and new suites share.

namespace pgon {

struct Switches;

// What a scene must exercise for a mistake to show. Those of `other` need a setting or a `w`.
enum class Topic : std::uint8_t { flat, color, depth, other };

// How easily a cause fits a picture by accident, which sets how well it must fit to be named.
enum class Fit : std::uint8_t {
  telling,
  one_of_many,  // one of its many forms roughly fits a shape that has moved in some other way
  may_erase,    // it can make a whole polygon vanish
  erases,       // it leaves out whole polygons, edges or spans
};

// One way of making a mistake.
struct Form {
  std::string name;    // empty if the cause has no other
  std::string detail;  // a sentence that tells it from the others
  std::function<void(Switches&)> apply;
  // Whether it garbles so much that, beside a second mistake, it brings a picture no nearer alone.
  bool garbles = false;
};

struct Cause {
  std::string_view name;
  std::string_view group;  // picture, sampling, edge-table, shape, order, color or depth
  Topic topic;
  std::string_view seen;    // what the picture shows, as a sentence without its full stop
  std::string_view advice;  // what in the code usually causes it
  // A small .pgon scene that every form fails. Unless the topic is `other`, its only settings are
  // `width` and `height`.
  std::string_view scene;
  std::vector<Form> forms;
  Fit fit = Fit::telling;
};

std::span<const Cause> catalogue();

// Null if there is none of that name.
const Cause* find_cause(std::string_view name);

// A cause in one of its forms.
struct Mistake {
  const Cause* cause;
  const Form* form;

  // `cause`, or `cause:form` where it has several.
  std::string name() const;
  auto operator<=>(const Mistake&) const = default;
};

// Every form of every cause, in the catalogue's order.
std::span<const Mistake> all_mistakes();

// Mistakes that one program makes together: at most one form of a cause, in the catalogue's order.
class Variant {
 public:
  Variant() = default;
  explicit Variant(Mistake mistake) : mistakes_{mistake} {}

  // Replaces any other form of the same cause.
  Variant with(Mistake mistake) const;
  Variant with(const Variant& others) const;
  Variant without(const Cause* cause) const;

  bool has(const Cause* cause) const;
  bool empty() const { return mistakes_.empty(); }
  std::span<const Mistake> mistakes() const { return mistakes_; }
  auto operator<=>(const Variant&) const = default;

 private:
  std::vector<Mistake> mistakes_;
};

// Mistakes that programs make together, none of which brings a picture nearer by itself.
std::vector<Variant> habits();

}  // namespace pgon
