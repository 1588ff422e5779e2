#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/http/exchange.h"
#include "server/http/message.h"

namespace pgon {

// What it throws becomes a problem document.
using Handler = std::function<HttpResponse(Exchange&)>;

struct Route {
  std::string method;  // a GET route also answers HEAD
  std::string path;    // one that ends in '*' matches every path that starts with the rest
  Handler handler;
};

class Router {
 public:
  // Of two routes that match, the earlier wins.
  void add(std::string method, std::string path, Handler handler);

  // Throws Fault::not_found, offering the nearest path, or Fault::wrong_method.
  const Route& find(std::string_view method, std::string_view path) const;
  // The other methods that `path` has, for an Allow header.
  std::string methods(std::string_view path, std::string_view refused) const;

  std::span<const Route> routes() const { return routes_; }

 private:
  std::vector<Route> routes_;
};

}  // namespace pgon
