#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/shell.h"

// The benchmark's frame. Each file adds a section, which races pgon against peers and prints a
// Markdown table.

namespace pgon::bench {

// A static one of these adds a section. If `run` throws, the benchmark fails.
struct Section {
  Section(std::string_view name, std::string_view title, void (*run)());
};

// Whether the command line asks for this row of the current section: `fill/map` picks one row.
bool wanted(std::string_view row);

// Runs the contenders in turns, so that all meet the same noise, and returns each one's median
// in milliseconds. Quick ones are timed in bursts. One that takes seconds runs twice.
std::vector<double> race(const std::vector<std::function<void()>>& contenders);

// Runs a shell command in `folder`, with the built pgon on its PATH.
test::ShellResult run_or_throw(const std::string& command, const std::filesystem::path& folder);

// Starts the program itself, with no shell in between. Throws unless it exits with that code.
void run_bare(std::vector<std::string> words, int exit_code,
              const std::filesystem::path& input = "/dev/null",
              const std::filesystem::path& output = "/dev/null");

// PGON_BENCH_SEED, or 0. Every generated scene depends on it.
std::uint32_t seed();

// Print a table, line by line.
void print_header(const std::vector<std::string>& columns);
void print_row(const std::vector<std::string>& cells);

// Three significant digits, without an exponent.
std::string figure(double value);

// "3.1×", marked where it misses the target. Any miss makes the exit code 1.
std::string at_least(double ratio, double target);
std::string at_most(double ratio, double target);

double geometric_mean(const std::vector<double>& values);

}  // namespace pgon::bench
