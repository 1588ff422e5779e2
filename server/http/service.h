#pragma once

#include <atomic>
#include <cstdint>
#include <exception>

#include "engine/core/error.h"
#include "server/http/exchange.h"
#include "server/http/log.h"
#include "server/http/metrics.h"
#include "server/http/router.h"

namespace pgon {

// Turns requests into responses, with what all of them share: routing, problem documents, request
// ids, timings, the log and the metrics. It answers /healthz, /readyz and /metrics itself.
class Service {
 public:
  Service(Resources& resources, Log& log);

  Router& router() { return router_; }
  Resources& resources() { return resources_; }
  Metrics& metrics() { return metrics_; }
  Log& log() { return log_; }

  // From here on new requests get 503, but for /healthz, and no connection is kept alive.
  void drain() { draining_ = true; }
  bool draining() const { return draining_; }

  // With a `refusal`, answers with that problem instead of looking for a route.
  HttpResponse respond(Exchange& exchange, const std::exception_ptr& refusal);

 private:
  std::string request_id(const HttpRequest& request);
  HttpResponse problem_response(const Error& error, const HttpRequest& request) const;

  Resources& resources_;
  Log& log_;
  Metrics metrics_;
  Router router_;
  std::atomic<std::uint64_t> next_id_;
  std::atomic<bool> draining_ = false;
};

}  // namespace pgon
