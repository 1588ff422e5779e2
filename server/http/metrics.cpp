#include "server/http/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <array>
#include <map>
#include <mutex>

#include "server/system/memory.h"

namespace pgon {

using prometheus::Counter;
using prometheus::Gauge;
using prometheus::Histogram;

struct Metrics::Series {
  struct Outcome {
    Counter& count;
    Histogram& seconds;
  };

  Gauge& gauge(const std::string& name, const std::string& help) {
    return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({});
  }
  prometheus::Family<Counter>& counters(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }

  // Finding a series by its labels allocates, so each is looked up once.
  Outcome outcome(std::string_view route, int status) {
    const std::scoped_lock lock(mutex);
    const auto known = outcomes.find({route, status});
    if (known != outcomes.end()) return known->second;
    const Histogram::BucketBoundaries buckets{1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03,
                                              0.1,  0.3,  1,    3,    10};
    const Outcome added{
        requests.Add({{"route", std::string(route)}, {"status", std::to_string(status)}}),
        durations.Add({{"route", std::string(route)}}, buckets)};
    outcomes.emplace(std::pair(route, status), added);
    return added;
  }

  prometheus::Registry registry;
  prometheus::Family<Counter>& requests = counters("pgon_requests_total", "Requests answered.");
  prometheus::Family<Histogram>& durations = prometheus::BuildHistogram()
                                                 .Name("pgon_request_duration_seconds")
                                                 .Help("From a request's start to its reply.")
                                                 .Register(registry);
  prometheus::Family<Counter>& work =
      counters("pgon_work_seconds_total", "Time in each stage, summed over threads.");
  std::array<Counter*, 3> stages{&work.Add({{"stage", "parse"}}), &work.Add({{"stage", "raster"}}),
                                 &work.Add({{"stage", "encode"}})};
  Gauge& connections = gauge("pgon_connections", "Open connections.");
  Gauge& long_jobs = gauge("pgon_long_jobs", "Long requests that are being worked on.");
  Gauge& reserved = gauge("pgon_memory_reserved_bytes", "Memory held by requests in progress.");
  Gauge& limit = gauge("pgon_memory_limit_bytes", "The value of --max-memory.");
  Gauge& resident = gauge("process_resident_memory_bytes", "Resident memory of the process.");
  std::mutex mutex;
  std::map<std::pair<std::string_view, int>, Outcome> outcomes;
};

Metrics::Metrics(const Resources& resources)
    : resources_(resources), series_(std::make_unique<Series>()) {}

Metrics::~Metrics() = default;

void Metrics::count_request(std::string_view route, int status, const Exchange& exchange) {
  const Series::Outcome outcome = series_->outcome(route, status);
  outcome.count.Increment();
  outcome.seconds.Observe(exchange.age().count());
  if (const Job* job = exchange.started_job()) {
    for (const Stage stage : {Stage::parse, Stage::raster, Stage::encode}) {
      series_->stages[int(stage)]->Increment(Seconds(job->time_in(stage)).count());
    }
  }
}

void Metrics::count_connections(int change) {
  series_->connections.Increment(change);
}

std::string Metrics::report(std::span<const Route> routes) {
  for (const Route& route : routes) series_->outcome(route.path, 200);
  series_->long_jobs.Set(double(resources_.turns.used()));
  series_->reserved.Set(double(resources_.memory.used()));
  series_->limit.Set(double(resources_.memory.capacity()));
  series_->resident.Set(double(resident_memory()));
  return prometheus::TextSerializer().Serialize(series_->registry.Collect());
}

}  // namespace pgon
