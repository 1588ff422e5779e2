#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace pgon {

// Why work was refused. api/operations/problem.h maps these to statuses.
enum class Fault {
  invalid,
  unauthorized,
  not_found,
  wrong_method,
  too_slow,
  over_limit,
  uri_too_long,
  busy,
  internal,
};

// Where in the input the fault lies. The engine knows only the shape and the point; the reader of
// the scene's format turns those into a line or a pointer.
struct Place {
  std::string source;                  // the input's file name or, failing that, its role
  int line = 0;                        // from 1; 0 if unknown
  std::optional<std::string> pointer;  // RFC 6901
  std::optional<std::uint32_t> shape;  // into Scene::shapes
  std::optional<std::uint32_t> point;  // counted from the shape's first
};

// The message says what is wrong and what to do, without the place.
class Error : public std::runtime_error {
 public:
  Error(Fault why, const std::string& message, Place where = {})
      : std::runtime_error(message), fault(why), place(std::move(where)) {}

  Fault fault;
  Place place;
};

[[noreturn]] void throw_error(Fault fault, fmt::string_view format, fmt::format_args args);

template <class... Args>
[[noreturn]] void fail(Fault fault, fmt::format_string<Args...> format, Args&&... args) {
  throw_error(fault, format, fmt::make_format_args(args...));
}

// Refuses bad input.
template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) {
  throw_error(Fault::invalid, format, fmt::make_format_args(args...));
}

}  // namespace pgon
