// Batches: a JSON scene on each line, and a reply or a problem on each line, in order.

#include <algorithm>

#include "api/formats/files.h"
#include "api/formats/text.h"
#include "api/operations/problem.h"
#include "api/operations/scene_input.h"
#include "engine/core/in_order.h"

namespace pgon {
namespace {

using ReplyTo = std::function<Reply(const SceneInput&, Job&)>;

// Lines are shared out among threads in parts of about this many bytes.
constexpr std::size_t kPartSize = 32 << 10;

struct Part {
  std::string_view text;
  int first_line;
};

std::vector<Part> split_into_parts(std::string_view text) {
  std::vector<Part> parts;
  for (int line = 1; !text.empty();) {
    const std::string_view part =
        text.substr(0, std::min(text.find('\n', kPartSize), text.size() - 1) + 1);
    parts.push_back({part, line});
    line += int(std::ranges::count(part, '\n'));
    text.remove_prefix(part.size());
  }
  return parts;
}

void append(Reply& whole, const Reply& more, const Job& job) {
  job.limits().check_reply(std::ssize(whole.body) + std::ssize(more.body));
  job.reserve(std::ssize(more.body));
  whole.body += more.body;
  if (whole.warnings.empty()) whole.warnings = more.warnings;
  whole.outcome = std::max(whole.outcome, more.outcome);
}

// A fault of one scene is its line's answer. Running out of time or memory ends the batch.
Reply answer_line(const Input& line, int number, const Options& options, Job& batch,
                  const ReplyTo& reply_to) {
  try {
    Job job(&batch);
    return reply_to(SceneInput(line, options, job), job);
  } catch (Error& error) {
    batch.check();
    if (error.fault != Fault::invalid && error.fault != Fault::over_limit) throw;
    error.place.line = number;
    return {.body = problem_json(error) + '\n', .outcome = Reply::Outcome::partly_invalid};
  }
}

Reply answer_part(Part part, Input line, const Options& options, Job& job,
                  const ReplyTo& reply_to) {
  Reply replies;
  for (int number = part.first_line; !part.text.empty(); ++number) {
    const std::string_view text = part.text.substr(0, part.text.find('\n'));
    part.text.remove_prefix(std::min(text.size() + 1, part.text.size()));
    if (trim(text).empty()) continue;
    job.check();
    line.bytes.reserve(text.size() + kInputPadding);
    line.bytes = text;
    append(replies, answer_line(line, number, options, job, reply_to), job);
  }
  return replies;
}

Reply answer_batch(const Input& input, const Options& options, Job& job, const ReplyTo& reply_to) {
  const std::vector<Part> parts = split_into_parts(without_bom(input.bytes));
  Reply whole{"application/x-ndjson"};
  make_in_order(
      job, int(parts.size()),
      [&](int part) {
        return answer_part(parts[part], {input.role, input.file_name}, options, job, reply_to);
      },
      [&](int /*part*/, const Reply& replies) { append(whole, replies, job); });
  return whole;
}

}  // namespace

Reply for_each_scene(const Request& request, Job& job, const ReplyTo& reply_to) {
  const Input& input = *request.input(kSceneInput.name);
  if (request.options.text("input") == "ndjson") {
    return answer_batch(input, request.options, job, reply_to);
  }
  return reply_to(SceneInput(input, request.options, job), job);
}

}  // namespace pgon
