#include "server/http/exchange.h"

#include <ctime>

#include "engine/core/error.h"
#include "server/http/body.h"
#include "server/system/memory.h"

namespace pgon {
namespace {

using namespace std::chrono_literals;

constexpr auto kLookInterval = 20ms;
constexpr auto kLongJob = 100ms;
constexpr auto kLongJobCpu = 2ms;
constexpr std::int64_t kSmallRequest = 1 << 20;

Seconds thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

Exchange::Exchange(Resources& resources, Connection& connection)
    : resources_(resources), connection_(connection), memory_(resources.memory) {}

std::string Exchange::read_body() {
  return pgon::read_body(request, resources_.limits, *this);
}

std::vector<Input> Exchange::read_inputs() {
  std::string body = read_body();
  const std::string_view content_type = request.header("Content-Type");
  std::vector<Input> inputs;
  if (body.empty()) return inputs;
  if (is_multipart(content_type)) {
    reserve(std::ssize(body));
    return split_multipart(body, content_type);
  }
  inputs.push_back({.bytes = std::move(body)});
  return inputs;
}

Job& Exchange::job() {
  if (!job_) {
    job_start_ = Job::Clock::now();
    job_.emplace(resources_.limits, &resources_.pool, static_cast<JobHost*>(this));
  }
  return *job_;
}

void Exchange::end_job(const HttpResponse& response) {
  turn_.reset();
  memory_.keep_only(std::int64_t(response.body.capacity()));
}

bool Exchange::client_waits() {
  const std::unique_lock lock(looking_, std::try_to_lock);
  if (const auto now = Job::Clock::now(); lock && now - last_look_ >= kLookInterval) {
    last_look_ = now;
    if (connection_.client_gone()) abandoned_ = true;
  }
  return !abandoned_;
}

// Waiting may use up half of the time limit, which leaves the other half for the work.
void Exchange::take(Budget::Share& share, std::int64_t amount, std::int64_t spare,
                    std::string_view lack) {
  const auto deadline =
      (job_ ? job_start_ : Job::Clock::now()) + Seconds(resources_.limits.seconds / 2);
  // Before the job starts, the client may still be owed a "100 Continue", so it is left alone.
  const auto keep_waiting = [&] {
    return Job::Clock::now() < deadline && (!job_ || client_waits());
  };
  if (!share.take(amount, spare, keep_waiting)) {
    fail(Fault::busy, "the server is busy: {}; try again shortly", lack);
  }
}

void Exchange::reserve(std::int64_t bytes) {
  // Large requests leave a sixteenth of the memory to small ones, which therefore never wait.
  const std::int64_t total = memory_.held() + bytes;
  const std::int64_t spare = total > kSmallRequest ? resources_.memory.capacity() / 16 : 0;
  check_memory(total, resources_.memory.capacity() - spare);
  take(memory_, bytes, spare, "other requests hold its memory (--max-memory)");
}

// Age alone does not tell: on a crowded machine a short job may just have waited for a core.
bool Exchange::is_long() {
  if (Job::Clock::now() - job_start_ < kLongJob) return false;
  if (!cpu_when_slow_) cpu_when_slow_ = thread_cpu_time();
  return thread_cpu_time() - *cpu_when_slow_ > kLongJobCpu;
}

void Exchange::check_wanted() {
  if (!client_waits()) fail(Fault::too_slow, "the client left before the reply was ready");
  // Only the request's own thread queues; a worker of the pool must stay free for others.
  if (std::this_thread::get_id() == own_thread_ && !turn_ && is_long()) {
    take(turn_.emplace(resources_.turns), 1, 0, "long requests occupy its threads (--threads)");
  }
}

}  // namespace pgon
