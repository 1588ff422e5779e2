#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/http/router.h"

namespace pgon {

// What /metrics reports.
class Metrics {
 public:
  explicit Metrics(const Resources& resources);
  ~Metrics();

  // `route` is a route's pattern, never a client's path, so the number of series is bounded.
  void count_request(std::string_view route, int status, const Exchange& exchange);
  void count_connections(int change);

  // In Prometheus's text format. A route is there before its first request, which a rate would
  // miss.
  std::string report(std::span<const Route> routes);

 private:
  struct Series;

  const Resources& resources_;
  std::unique_ptr<Series> series_;
};

}  // namespace pgon
