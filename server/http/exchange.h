#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "api/operations/operation.h"
#include "engine/core/job.h"
#include "server/http/connection.h"
#include "server/http/message.h"
#include "server/system/budget.h"

namespace pgon {

// What all requests share.
struct Resources {
  Resources(const Limits& each, int threads, std::int64_t bytes)
      : limits(each), pool(threads), memory(bytes), turns(4 * threads) {}

  Limits limits;
  ThreadPool pool;
  Budget memory;
  // A job that turns out long needs one of these to go on. Otherwise a crowd of long jobs would
  // slow the short ones, and each other until all ran out of time.
  Budget turns;
};

// One request, from its headers until its reply has been sent, and what it holds meanwhile.
class Exchange : private JobHost {
 public:
  Exchange(Resources& resources, Connection& connection);

  HttpRequest request;
  bool late = false;  // it began after the server had been told to stop

  // The body can be read once, in either way. One that is never asked for is never stored.
  std::string read_body();
  // The multipart parts, or the body as one input without a role, or none.
  std::vector<Input> read_inputs();

  // The time limit counts from the first call, so read the body before it.
  Job& job();
  const Job* started_job() const { return job_ ? &*job_ : nullptr; }
  // Leaves everything but the reply's memory to others, since the client may be slow to read it.
  void end_job(const HttpResponse& response);

  const std::string& client_address() const { return connection_.address(); }
  Seconds age() const { return Job::Clock::now() - start_; }
  bool abandoned() const { return abandoned_; }

 private:
  void reserve(std::int64_t bytes) override;
  void check_wanted() override;

  bool client_waits();
  bool is_long();
  void take(Budget::Share& share, std::int64_t amount, std::int64_t spare, std::string_view lack);

  Resources& resources_;
  Connection& connection_;
  Budget::Share memory_;
  std::optional<Budget::Share> turn_;
  std::optional<Job> job_;
  Job::Clock::time_point start_ = Job::Clock::now();
  Job::Clock::time_point job_start_;
  std::optional<Seconds> cpu_when_slow_;
  std::thread::id own_thread_ = std::this_thread::get_id();
  std::mutex looking_;
  Job::Clock::time_point last_look_ = start_;  // at the socket; guarded by `looking_`
  std::atomic<bool> abandoned_ = false;
};

}  // namespace pgon
