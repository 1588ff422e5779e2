#include "server/http/router.h"

#include <fmt/format.h>

#include <set>

#include "api/formats/text.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

bool matches(std::string_view pattern, std::string_view path) {
  if (!pattern.ends_with('*')) return path == pattern;
  return path.starts_with(pattern.substr(0, pattern.size() - 1));
}

}  // namespace

void Router::add(std::string method, std::string path, Handler handler) {
  routes_.push_back({std::move(method), std::move(path), std::move(handler)});
}

const Route& Router::find(std::string_view method, std::string_view path) const {
  const std::string_view wanted = method == "HEAD" ? "GET" : method;
  for (const Route& route : routes_) {
    if (route.method == wanted && matches(route.path, path)) return route;
  }
  if (const std::string allowed = methods(path, method); !allowed.empty()) {
    fail(Fault::wrong_method, "{} takes {}, not {}", quoted_text(path), allowed, method);
  }
  std::vector<std::string_view> known;
  for (const Route& route : routes_) {
    if (!route.path.ends_with('*')) known.push_back(route.path);
  }
  reject_unknown("path", path, known, Fault::not_found);
}

std::string Router::methods(std::string_view path, std::string_view refused) const {
  std::set<std::string_view> found;
  for (const Route& route : routes_) {
    if (matches(route.path, path) && route.method != refused) found.insert(route.method);
  }
  if (found.contains("GET")) found.insert("HEAD");
  return fmt::to_string(fmt::join(found, ", "));
}

}  // namespace pgon
