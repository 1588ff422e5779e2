#pragma once

#include <simdjson.h>

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "api/formats/text.h"
#include "engine/core/error.h"
#include "engine/scene/color.h"
#include "engine/scene/vector.h"

// Typed reads of JSON values. An Error gains its pointer as it passes out through the arrays and
// objects around the fault, so reading valid input keeps no path.

namespace pgon::json {

using Value = simdjson::ondemand::value;
using Type = simdjson::ondemand::json_type;

[[noreturn]] void reject_value(std::string_view expected);
void prepend(Error& error, std::string_view key);
void prepend(Error& error, std::size_t index);

// Unwraps one of simdjson's results, or says what was expected in its place.
template <class T>
T expect(simdjson::simdjson_result<T>&& result, std::string_view expected) {
  T value;
  if (std::move(result).get(value) != simdjson::SUCCESS) reject_value(expected);
  return value;
}

inline Type type_of(Value& value) {
  return expect(value.type(), "a value");
}
inline double read_number(Value& value) {
  return expect(value.get_double(), "a number");
}
inline bool read_boolean(Value& value) {
  return expect(value.get_bool(), "true or false");
}

// The text of a string without escapes, as it stands in the input after the opening quote.
inline std::optional<std::string_view> plain_string(const char* begin) {
  const char* end = begin;
  while (*end != '"' && *end != '\\') ++end;
  if (*end != '"') return {};
  return std::string_view(begin, end);
}
inline std::string_view read_string(Value& value) {
  const char* const token = value.raw_json_token().data();
  if (const auto plain = *token == '"' ? plain_string(token + 1) : std::nullopt) {
    expect(value.get_raw_json_string(), "a string");
    return *plain;
  }
  return expect(value.get_string(), "a string");
}

// Calls `read(element)` for each element, and returns how many there were.
template <class Read>
std::size_t read_array(Value& value, std::string_view expected, Read&& read) {
  std::size_t count = 0;
  for (const auto result : expect(value.get_array(), expected)) {
    try {
      Value element = expect(simdjson::simdjson_result<Value>(result), "a value");
      read(element);
    } catch (Error& error) {
      prepend(error, count);
      throw;
    }
    ++count;
  }
  return count;
}

// Calls `read(key, member)` for each member.
template <class Read>
void read_object(Value& value, std::string_view expected, Read&& read) {
  for (auto result : expect(value.get_object(), expected)) {
    simdjson::ondemand::field field = expect(std::move(result), "a key");
    const std::optional<std::string_view> plain = plain_string(field.key().raw());
    const std::string_view key = plain ? *plain : expect(field.unescaped_key(), "a key");
    try {
      read(key, field.value());
    } catch (Error& error) {
      prepend(error, key);
      throw;
    }
  }
}

// Reads from `least` numbers up to as many as fit, and returns those read.
inline std::span<double> read_numbers(Value& value, std::span<double> numbers, std::size_t least,
                                      std::string_view expected) {
  std::size_t count = 0;
  read_array(value, expected, [&](Value& element) {
    const double number = read_number(element);
    if (count < numbers.size()) numbers[count] = number;
    ++count;
  });
  if (count < least || count > numbers.size()) reject("expected {}; found {}", expected, count);
  return numbers.first(count);
}

Color read_color(Value& value);
// Two or three numbers; the third is `z` if absent.
Vec3 read_vector(Value& value, double z = 0);
// The same, but not zero.
Vec3 read_direction(Value& value);
// A whole number of `least` or more. One too large to store is over every limit, and is clamped.
std::int32_t read_count(Value& value, std::int32_t least);

// Refuses the value at `pointer`, counted from the value being read.
[[noreturn]] void reject_at(std::string pointer, const std::string& message);

// A key of an object and the function that reads its value into a `Target`.
template <class Target>
struct Key {
  std::string_view name;
  void (*read)(Target& target, Value& value);
};

// Finds keys in a table, refusing one that comes twice.
template <class Target>
class KeyTracker {
 public:
  explicit KeyTracker(std::span<const Key<Target>> keys) : keys_(keys) {}

  // Null for an unknown key.
  const Key<Target>* find(std::string_view name) {
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      if (keys_[i].name != name) continue;
      if ((seen_ >> i & 1) != 0) reject("the key {} appears twice", quoted_text(name));
      seen_ |= std::uint64_t{1} << i;
      return &keys_[i];
    }
    return nullptr;
  }

  [[noreturn]] void reject_key(std::string_view name,
                               std::vector<std::string_view> known = {}) const {
    for (const Key<Target>& key : keys_) known.push_back(key.name);
    reject_unknown("key", name, known);
  }

  // One bit for each key that was found, by its place in the table.
  std::uint64_t seen() const { return seen_; }

 private:
  std::span<const Key<Target>> keys_;
  std::uint64_t seen_ = 0;
};

// The bits that KeyTracker::seen has for `names`. A name that is not in `keys` does not compile.
template <class Keys>
consteval std::uint64_t bits_of(const Keys& keys, std::initializer_list<std::string_view> names) {
  std::uint64_t bits = 0;
  for (const std::string_view name : names) {
    std::size_t i = 0;
    while (keys.at(i).name != name) ++i;
    bits |= std::uint64_t{1} << i;
  }
  return bits;
}

// The names that have a bit in `bits`, each in quotes, with `between` between them.
template <class Keys>
std::string names_of(const Keys& keys, std::uint64_t bits, std::string_view between) {
  std::string names;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if ((bits >> i & 1) == 0) continue;
    names += fmt::format("{}'{}'", names.empty() ? "" : between, keys[i].name);
  }
  return names;
}

// Refuses the first of the keys that were `seen` and do not `fit` an object of this `kind`.
template <class Keys>
void check_fit(const Keys& keys, std::uint64_t seen, std::uint64_t fit, std::string_view kind) {
  if ((seen & ~fit) == 0) return;
  const std::string_view stray = keys[std::countr_zero(seen & ~fit)].name;
  reject_at(fmt::format("/{}", stray), fmt::format("'{}' is not a key of '{}', which takes {}",
                                                   stray, kind, names_of(keys, fit, ", ")));
}

// Reads an object whose keys may come in any order, and returns KeyTracker::seen.
template <class Target>
std::uint64_t read_keys(Value& value, std::string_view expected,
                        std::type_identity_t<std::span<const Key<Target>>> keys, Target& target) {
  KeyTracker<Target> tracker(keys);
  read_object(value, expected, [&](std::string_view name, Value& member) {
    const Key<Target>* const key = tracker.find(name);
    if (key == nullptr) tracker.reject_key(name);
    key->read(target, member);
  });
  return tracker.seen();
}

}  // namespace pgon::json
