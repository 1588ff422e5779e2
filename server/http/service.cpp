#include "server/http/service.h"

#include <algorithm>
#include <random>

#include "api/operations/problem.h"

namespace pgon {
namespace {

// What nginx logs for a client that left. It is never sent to one that is there.
constexpr int kAbandoned = 499;

bool is_plain_id(std::string_view id) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) || c == '-' || c == '_' || c == '.';
  };
  return !id.empty() && id.size() <= 128 && std::ranges::all_of(id, plain);
}

std::string server_timing(const Job& job) {
  const auto micros = [&](Stage stage) {
    return std::chrono::ceil<std::chrono::microseconds>(job.time_in(stage)).count();
  };
  const auto parse = micros(Stage::parse);
  const auto raster = micros(Stage::raster);
  const auto encode = micros(Stage::encode);
  return fmt::format("parse;dur={}.{:03}, raster;dur={}.{:03}, encode;dur={}.{:03}", parse / 1000,
                     parse % 1000, raster / 1000, raster % 1000, encode / 1000, encode % 1000);
}

bool is_routine(std::string_view route) {
  return route == "/healthz" || route == "/readyz" || route == "/metrics";
}

}  // namespace

Service::Service(Resources& resources, Log& log)
    : resources_(resources),
      log_(log),
      metrics_(resources),
      next_id_(std::uint64_t(std::random_device()()) << 32) {
  for (const char* probe : {"/healthz", "/readyz"}) {
    router_.add("GET", probe, [](Exchange&) {
      return HttpResponse{200, "application/json", "{\"status\":\"ok\"}\n"};
    });
  }
  router_.add("GET", "/metrics", [this](Exchange&) {
    return HttpResponse{200, "text/plain; version=0.0.4; charset=utf-8",
                        metrics_.report(router_.routes())};
  });
}

// A proxy's own id is kept, so that one request can be followed through both logs.
std::string Service::request_id(const HttpRequest& request) {
  const std::string_view given = request.header("X-Request-Id");
  return is_plain_id(given) ? std::string(given) : fmt::format("{:016x}", next_id_++);
}

HttpResponse Service::problem_response(const Error& error, const HttpRequest& request) const {
  HttpResponse response{http_status(error.fault), "application/problem+json",
                        problem_json(error) + '\n'};
  Headers& headers = response.headers;
  switch (error.fault) {
    case Fault::unauthorized: headers.emplace_back("WWW-Authenticate", "Bearer"); break;
    case Fault::wrong_method:
      headers.emplace_back("Allow", router_.methods(request.path, request.method));
      break;
    case Fault::busy: headers.emplace_back("Retry-After", "1"); break;
    default: break;
  }
  return response;
}

HttpResponse Service::respond(Exchange& exchange, const std::exception_ptr& refusal) {
  const HttpRequest& request = exchange.request;
  std::string_view route = "none";
  std::string problem;
  HttpResponse response;
  try {
    if (refusal) std::rethrow_exception(refusal);
    const Route& found = router_.find(request.method, request.path);
    route = found.path;
    if (exchange.late && route != "/healthz") {
      fail(Fault::busy, "the server is shutting down; try again shortly");
    }
    response = found.handler(exchange);
  } catch (const std::exception& exception) {
    const Error error = to_error(exception);
    problem = detail(error);
    response = problem_response(error, request);
  }
  exchange.end_job(response);

  std::string id = request_id(request);
  const int status = exchange.abandoned() ? kAbandoned : response.status;
  metrics_.count_request(route, status, exchange);
  log_.request({id, exchange.client_address(), request.method.empty() ? "-" : request.method,
                request.path, status, response.body.size(), exchange.age().count() * 1e3, problem,
                is_routine(route)});
  response.headers.emplace_back("X-Request-Id", std::move(id));
  response.headers.emplace_back("X-Content-Type-Options", "nosniff");
  if (const Job* job = exchange.started_job()) {
    response.headers.emplace_back("Server-Timing", server_timing(*job));
  }
  return response;
}

}  // namespace pgon
