#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "api/formats/text.h"
#include "api/grading/store.h"
#include "api/operations/problem.h"
#include "server/cli/commands.h"
#include "server/cli/data_folder.h"
#include "server/cli/files.h"
#include "server/cli/resource_flags.h"
#include "server/system/memory.h"

namespace pgon {
namespace {

// Files fill the operation's inputs in order, after the one that a stored case supplies. Standard
// input fills the next, if that is required.
std::vector<Input> read_inputs(const Operation& operation, const Invocation& call,
                               const Limits& limits) {
  std::vector<std::string> paths = call.arguments;
  std::span<const InputSpec> specs = operation.inputs;
  const auto is_case = [](const auto& option) { return option.first == "case"; };
  if (paths.size() < specs.size() && std::ranges::any_of(call.groups[0], is_case)) {
    specs = specs.subspan(1);
  }
  if (paths.size() < specs.size() && specs[paths.size()].required) {
    if (isatty(STDIN_FILENO)) {
      reject("name a file for the {}, or pipe it in; see pgon {} --help", specs[paths.size()].name,
             operation.name);
    }
    paths.emplace_back("-");
  }
  if (std::ranges::count(paths, "-") > 1) {
    reject("only one input can come from standard input; see pgon {} --help", operation.name);
  }
  std::vector<Input> inputs;
  for (const std::string& path : paths) {
    inputs.push_back(read_input(path, limits));
    inputs.back().role = specs[inputs.size() - 1].name;
  }
  return inputs;
}

// The format that a file's name asks for, or nothing.
std::string_view format_of(std::string_view path, const OptionSpec& format) {
  const std::size_t dot = path.rfind('.');
  if (dot == std::string_view::npos) return {};
  const std::string_view extension = path.substr(dot + 1);
  for (const std::string_view choice : format.choices) {
    if (equal_ignoring_case(extension, choice == "text" ? "txt" : choice)) return choice;
  }
  return {};
}

// The user's options, after the defaults in which the command differs from the server.
RawOptions options_for(const Operation& operation, const RawOptions& given,
                       const std::string& output, bool terminal) {
  RawOptions options;
  for (const OptionSpec& spec : operation.options) {
    std::string_view fallback = spec.name == "format" ? format_of(output, spec) : "";
    if (fallback.empty() && terminal) fallback = spec.terminal_fallback;
    if (fallback.empty()) fallback = spec.command_fallback;
    if (!fallback.empty()) options.emplace_back(spec.name, fallback);
  }
  options.insert(options.end(), given.begin(), given.end());
  return options;
}

int exit_code(Reply::Outcome outcome) {
  if (outcome == Reply::Outcome::ok) return 0;
  return outcome == Reply::Outcome::failed ? kExitFailed : kExitError;
}

int run_operation(const Operation& operation, const Invocation& call) {
  const std::string output = call.flags.given("output") ? call.flags.text("output") : "-";
  const bool terminal = output == "-" && isatty(STDOUT_FILENO);
  const Limits limits = limits_from(call.flags);
  std::vector<Input> inputs = read_inputs(operation, call, limits);

  ThreadPool pool(threads_from(call.flags));
  SoleHost host(memory_from(call.flags));
  Job job(limits, &pool, &host);
  const Store store(data_folder_from(call.flags));
  const Reply reply = perform(operation, std::move(inputs),
                              options_for(operation, call.groups[0], output, terminal), job,
                              store.cases(Access::teacher));

  if (terminal && reply.content_type.starts_with("image/") &&
      !reply.content_type.ends_with("xml")) {
    reject("a picture file would garble the terminal; give -o FILE or redirect the output");
  }
  write_output(output, reply.body);
  for (const std::string& warning : reply.warnings) fmt::print(stderr, "warning: {}\n", warning);
  return exit_code(reply.outcome);
}

}  // namespace

Command operation_command(const Operation& operation) {
  static const std::vector<OptionSpec> output = {
      {"output", OptionType::text, "",
       "Write here, not to standard output; the extension sets the default format"}};
  Command command{operation.name, operation.summary};
  for (const InputSpec& input : operation.inputs) {
    command.arguments.push_back({input.name, input.help, false});
  }
  command.groups = {
      {"Options", operation.options}, {"Files", output}, data_flags(), resource_flags()};
  command.run = [&operation](const Invocation& call) { return run_operation(operation, call); };
  return command;
}

}  // namespace pgon
