#include "tests/bench/bench.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <map>
#include <stdexcept>

#include "engine/core/thread_pool.h"
#include "engine/core/vector_target.h"
#include "server/allocator.h"
#include "tests/support/shell.h"

namespace pgon::bench {
namespace {

struct Entry {
  std::string_view title;
  void (*run)();
};

std::map<std::string_view, Entry>& sections() {
  static std::map<std::string_view, Entry> all;
  return all;
}

std::vector<std::string> rows_wanted;  // of the current section; all if empty
bool cpu_time = false;
int misses = 0;

double now_ms() {
  timespec time{};
  clock_gettime(cpu_time ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &time);
  rusage children{};
  if (cpu_time) getrusage(RUSAGE_CHILDREN, &children);
  const auto ms = [](timeval spent) {
    return double(spent.tv_sec) * 1e3 + double(spent.tv_usec) / 1e3;
  };
  return double(time.tv_sec) * 1e3 + double(time.tv_nsec) / 1e6 + ms(children.ru_utime) +
         ms(children.ru_stime);
}

double time_of(const std::function<void()>& work, int repeats) {
  const double start = now_ms();
  for (int i = 0; i < repeats; ++i) work();
  return (now_ms() - start) / repeats;
}

std::string marked(double ratio, bool met, std::string_view bound, double target) {
  if (met) return figure(ratio) + "×";
  ++misses;
  return fmt::format("{}× (MISSED: {} {})", figure(ratio), bound, target);
}

// Sets `rows_wanted`, and says whether any filter names the section.
bool select(std::string_view section, const std::vector<std::string_view>& filters) {
  rows_wanted.clear();
  if (filters.empty() || std::ranges::count(filters, section) > 0) return true;
  for (const std::string_view filter : filters) {
    if (filter.starts_with(std::string(section) + '/')) {
      rows_wanted.emplace_back(filter.substr(section.size() + 1));
    }
  }
  return !rows_wanted.empty();
}

int usage() {
  fmt::print(stderr, "usage: pgon_bench [--cpu-time] [SECTION[/ROW]]...\n\n");
  for (const auto& [name, entry] : sections()) fmt::print(stderr, "{:12}{}\n", name, entry.title);
  return 2;
}

int run(std::vector<std::string_view> filters) {
  cpu_time = std::erase(filters, "--cpu-time") > 0;
  for (const std::string_view filter : filters) {
    if (!sections().contains(filter.substr(0, filter.find('/')))) return usage();
  }
  fmt::print("{} cores, {}; {} in ms\n", usable_cores(), name_of(current_target()),
             cpu_time ? "processor time" : "wall time");
  for (const auto& [name, entry] : sections()) {
    if (!select(name, filters)) continue;
    fmt::print("\n### {}: {}\n", name, entry.title);
    entry.run();
  }
  if (misses > 0) fmt::print("\n{} targets missed\n", misses);
  return misses > 0 ? 1 : 0;
}

}  // namespace

Section::Section(std::string_view name, std::string_view title, void (*run)()) {
  sections().emplace(name, Entry{title, run});
}

bool wanted(std::string_view row) {
  return rows_wanted.empty() || std::ranges::count(rows_wanted, row) > 0;
}

std::vector<double> race(const std::vector<std::function<void()>>& contenders) {
  constexpr int kRounds = 11;
  constexpr double kBurstMs = 10;
  constexpr double kBudgetMs = 1000;
  std::vector<double> first;
  first.reserve(contenders.size());
  for (const auto& work : contenders) first.push_back(time_of(work, 1));

  std::vector<std::vector<double>> times(contenders.size());
  for (int round = 0; round < kRounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      const double last = times[i].empty() ? first[i] : times[i].back();
      if (round * last > kBudgetMs) continue;
      times[i].push_back(time_of(contenders[i], 1 + int(kBurstMs / std::max(last, 1e-4))));
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& own : times) {
    std::ranges::sort(own);
    medians.push_back(own[(own.size() - 1) / 2]);
  }
  return medians;
}

test::ShellResult run_or_throw(const std::string& command, const std::filesystem::path& folder) {
  test::ShellResult result = test::shell(command, folder);
  if (result.exit_code != 0) throw std::runtime_error(command + " failed: " + result.err);
  return result;
}

void run_bare(std::vector<std::string> words, int exit_code, const std::filesystem::path& input,
              const std::filesystem::path& output) {
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t pid = 0;
  int status = 0;
  const bool ran = posix_spawn(&pid, argv[0], &streams, nullptr, argv.data(), environ) == 0 &&
                   waitpid(pid, &status, 0) == pid;
  posix_spawn_file_actions_destroy(&streams);
  if (!ran || test::exit_code_of(status) != exit_code) {
    throw std::runtime_error(fmt::format("{} did not exit with {}", words[0], exit_code));
  }
}

std::uint32_t seed() {
  const char* const chosen = std::getenv("PGON_BENCH_SEED");
  return chosen != nullptr ? std::uint32_t(std::stoul(chosen)) : 0;
}

void print_header(const std::vector<std::string>& columns) {
  fmt::print("\n");
  print_row(columns);
  print_row(std::vector<std::string>(columns.size(), "---"));
}

void print_row(const std::vector<std::string>& cells) {
  fmt::print("| {} |\n", fmt::join(cells, " | "));
  std::fflush(stdout);
}

std::string figure(double value) {
  const int magnitude = value > 0 ? int(std::floor(std::log10(value))) : 0;
  return fmt::format("{:.{}f}", value, std::max(0, 2 - magnitude));
}

std::string at_least(double ratio, double target) {
  return marked(ratio, ratio >= target, "at least", target);
}

std::string at_most(double ratio, double target) {
  return marked(ratio, ratio <= target, "at most", target);
}

double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / double(values.size()));
}

}  // namespace pgon::bench

int main(int argc, char** argv) try {
  pgon::tune_allocator();
  return pgon::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "pgon_bench: %s\n", error.what());
  return 2;
}
