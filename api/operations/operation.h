#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/formats/content_types.h"
#include "api/formats/options.h"
#include "engine/core/job.h"

namespace pgon {

// A request body, a multipart part or a file.
struct Input {
  std::string role;       // an InputSpec's name; empty for a bare request body
  std::string file_name;  // as the user gave it, if at all; never opened
  std::string bytes;

  // What messages call it.
  const std::string& source() const { return file_name.empty() ? role : file_name; }
};

struct InputSpec {
  std::string_view name;
  std::string_view help;
  bool required = true;
};

struct Request {
  std::vector<Input> inputs;
  Options options;

  // Null only for an input that is not required.
  const Input* input(std::string_view role) const;
};

struct Reply {
  std::string_view content_type;
  std::string body;
  std::vector<std::string> warnings;  // one line of ASCII each
  // `failed` makes the command exit 1, and is status 409 under `check=true`. `partly_invalid` is
  // a batch with a problem on some line: status 200, exit 2.
  enum class Outcome { ok, failed, partly_invalid } outcome = Outcome::ok;
};

// Everything that the routes, the subcommands, --help and the OpenAPI document need to know.
// One without inputs is served by GET, the others by POST.
struct Operation {
  std::string_view name;
  std::string_view summary;
  std::vector<InputSpec> inputs;  // in the order of the command's arguments
  std::vector<OptionSpec> options;
  std::vector<std::string_view> content_types;  // of its replies
  Reply (*run)(const Request& request, Job& job);
};

// The table of operations.
std::span<const Operation> operations();

// What `case=SUITE/NAME` stands for: inputs by role, and the suite's options. Those that an
// operation does not take are left out, and the user's own win.
struct StoredCase {
  std::vector<Input> inputs;
  RawOptions options;
};
using CaseSource = std::function<StoredCase(std::string_view name)>;

// The one way into an operation: resolves `case=`, gives a bare body to the first input that is
// still missing, validates inputs and options, and runs it.
Reply perform(const Operation& operation, std::vector<Input> inputs, const RawOptions& options,
              Job& job, const CaseSource& cases = {});

}  // namespace pgon
