#include "server/http/log.h"

#include <poll.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <climits>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "api/formats/json_text.h"
#include "api/formats/text.h"

namespace pgon {
namespace {

// Collects lines and writes them from a thread of its own a few times a second. A request then
// costs no system call, and a stalled reader of stderr stalls no request: lines are dropped
// instead.
class BatchSink : public spdlog::sinks::base_sink<std::mutex> {
 private:
  static constexpr std::size_t kMostPending = 8 << 20;

  void sink_it_(const spdlog::details::log_msg& message) override {
    if (pending_.size() == 0) filled_.notify_one();
    if (pending_.size() < kMostPending) formatter_->format(message, pending_);
  }
  void flush_() override {}

  void write_batches(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (filled_.wait(lock, stop, [&] { return pending_.size() > 0; })) {
      filled_.wait_for(lock, stop, std::chrono::milliseconds(20), [] { return false; });
      const std::string batch(pending_.data(), pending_.size());
      pending_.clear();
      lock.unlock();
      write_out(batch, stop);
      lock.lock();
    }
  }

  // A write of PIPE_BUF bytes to a writable pipe does not block, so a stop is always noticed.
  static void write_out(std::string_view text, const std::stop_token& stop) {
    while (!text.empty()) {
      pollfd out{STDERR_FILENO, POLLOUT};
      if (poll(&out, 1, 200) <= 0) {
        if (stop.stop_requested()) return;
        continue;
      }
      const ssize_t count =
          write(STDERR_FILENO, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
      if (count < 0) return;
      text.remove_prefix(count);
    }
  }

  spdlog::memory_buf_t pending_;
  std::condition_variable_any filled_;
  std::jthread writer_{[this](const std::stop_token& stop) { write_batches(stop); }};
};

// Users' text goes through this in both formats, so it can never forge a line.
std::string json_string(std::string_view text) {
  std::string out;
  append_json_string(out, text);
  return out;
}

}  // namespace

Log::Log(const std::string& level, bool json)
    : logger_(std::make_unique<spdlog::logger>("pgon", std::make_shared<BatchSink>())),
      json_(json) {
  logger_->set_level(spdlog::level::from_str(level));
  logger_->set_pattern(
      json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})" : "%Y-%m-%dT%H:%M:%S.%eZ %l %v",
      spdlog::pattern_time_type::utc);
}

Log::~Log() = default;

void Log::info(std::string_view message) {
  logger_->info(json_ ? R"("message":)" + json_string(message) : std::string(message));
}

void Log::request(const RequestRecord& record) {
  using namespace spdlog::level;
  const level_enum level = record.status == 500   ? err
                           : record.status == 503 ? warn
                           : record.routine       ? debug
                                                  : spdlog::level::info;
  if (!logger_->should_log(level)) return;
  const std::string path = json_string(record.path);
  const std::string problem =
      record.problem.empty() ? "" : (json_ ? R"(,"problem":)" : " ") + json_string(record.problem);
  if (json_) {
    logger_->log(
        level,
        R"("id":"{}","client":"{}","method":"{}","path":{},"status":{},"bytes":{},"ms":{:.3f}{})",
        record.id, record.client, record.method, path, record.status, record.bytes,
        record.milliseconds, problem);
  } else {
    logger_->log(level, "{} {} {} {} {} {} B {:.3f} ms{}", record.id, record.client, record.method,
                 path, record.status, record.bytes, record.milliseconds, problem);
  }
}

}  // namespace pgon
