// The file readers, most of them behind the operation that users reach them by, and the table of
// targets.

#include <zlib.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

#include "api/formats/json_syntax.h"
#include "api/formats/picture_reader.h"
#include "api/grading/suite_config.h"
#include "api/operations/operation.h"
#include "api/operations/problem.h"
#include "server/system/memory.h"
#include "tests/fuzz/targets.h"

namespace pgon::fuzz {
namespace {

// Small, so that the time goes into reading rather than drawing. Work that ignores them runs into
// libFuzzer's own limits, and is a finding.
constexpr Limits kLimits{
    .side = 256, .pixels = 1 << 14, .vertices = 4096, .reply = 1 << 20, .seconds = 2};
constexpr std::int64_t kMemory = 64 << 20;

constexpr std::string_view kTwoTriangles =
    "# pgon: width=8 height=8\n3 1 0 0\n1 1\n1 5\n5 1\n3 0 1 0\n5 1\n1 5\n7 7\n";

// Whatever `work` answers, or refuses with, must be well-formed if it is JSON.
void attempt(const std::function<Reply(Job&)>& work) {
  SoleHost host(kMemory);
  Job job(kLimits, nullptr, &host);
  Reply reply;
  try {
    reply = work(job);
  } catch (const Error& error) {
    if (error.fault == Fault::internal) throw;
    reply = {"application/json", problem_json(error)};
  }
  if (reply.content_type == "application/json") check_json_syntax(reply.body);
}

void ask(std::string_view name, const std::vector<std::string_view>& files,
         const RawOptions& options) {
  const auto operation = std::ranges::find(operations(), name, &Operation::name);
  if (operation == operations().end()) return;
  std::vector<Input> inputs(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) inputs[i].bytes = files[i];
  attempt([&](Job& job) { return perform(*operation, std::move(inputs), options, job); });
}

void scene(std::string_view bytes, const char* format) {
  ask("render", {bytes}, {{"input", format}, {"format", "ppm"}});
}

// A line such as `diff match=pixel`, and then the inputs with a line `--` between them.
void any_operation(std::string_view bytes) {
  const auto take_until = [&](std::string_view end) {
    const std::string_view piece = bytes.substr(0, bytes.find(end));
    bytes.remove_prefix(std::min(piece.size() + end.size(), bytes.size()));
    return piece;
  };
  std::istringstream words{std::string(take_until("\n"))};
  std::string name;
  words >> name;
  RawOptions options;
  for (std::string word; words >> word;) {
    options.emplace_back(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
  }
  ask(name, {take_until("\n--\n"), bytes}, options);
}

void picture(std::string_view bytes) {
  if (!is_picture(bytes)) return;
  attempt([&](Job& job) {
    const Image image = read_picture(bytes, job);
    if (std::ssize(image.pixels) != std::int64_t{image.width} * image.height) {
      throw std::logic_error("the picture lacks pixels");
    }
    return Reply{};
  });
}

// A changed byte would nearly always be caught by its chunk's checksum, so those are put right.
void png(std::string_view bytes) {
  std::vector<unsigned char> file(bytes.begin(), bytes.end());
  for (std::size_t chunk = 8; chunk + 12 <= file.size();) {
    std::size_t length = 0;
    for (int i = 0; i < 4; ++i) length = length << 8 | file[chunk + i];
    const std::size_t end = chunk + 8 + length;
    if (end + 4 > file.size()) break;
    const uLong sum = crc32_z(0, &file[chunk + 4], length + 4);
    for (int i = 0; i < 4; ++i) file[end + i] = static_cast<unsigned char>(sum >> (24 - 8 * i));
    chunk = end + 4;
  }
  picture({reinterpret_cast<const char*>(file.data()), file.size()});
}

void suite(std::string_view bytes) {
  attempt([&](Job&) {
    parse_suite_config(std::string(bytes), "suite.json").rules_for("star");
    return Reply{};
  });
}

}  // namespace

std::span<const Target> targets() {
  static constexpr auto kTargets = std::to_array<Target>({
      {"pgon", [](std::string_view bytes) { scene(bytes, "pgon"); }},
      {"json", [](std::string_view bytes) { scene(bytes, "json"); }},
      {"obj", [](std::string_view bytes) { scene(bytes, "obj"); }},
      {"picture", picture},
      {"png", png},
      {"plots", [](std::string_view bytes) { ask("audit", {kTwoTriangles, bytes}, {}); }},
      {"suite", suite},
      {"operation", any_operation},
      {"scan", scan_converter},
      {"http", http_framing},
  });
  return kTargets;
}

}  // namespace pgon::fuzz
