#include "api/operations/operation.h"

#include <algorithm>

#include "api/formats/text.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

bool has_role(const std::vector<Input>& inputs, std::string_view role) {
  return std::ranges::find(inputs, role, &Input::role) != inputs.end();
}

// A suite's `ties=any` is for judging, so an operation without that choice keeps the scene's own.
bool takes_option(const Operation& operation, std::string_view name, std::string_view value) {
  const auto spec = std::ranges::find(operation.options, name, &OptionSpec::name);
  return spec != operation.options.end() &&
         (!equal_ignoring_case(value, "any") || std::ranges::count(spec->choices, "any") > 0);
}

bool takes_input(const Operation& operation, std::string_view role) {
  return std::ranges::find(operation.inputs, role, &InputSpec::name) != operation.inputs.end();
}

void add_case(const Operation& operation, StoredCase stored, const RawOptions& own,
              Request& request) {
  for (Input& input : stored.inputs) {
    if (takes_input(operation, input.role)) request.inputs.push_back(std::move(input));
  }
  std::erase_if(stored.options, [&](const auto& option) {
    return !takes_option(operation, option.first, option.second);
  });
  stored.options.insert(stored.options.end(), own.begin(), own.end());
  request.options = Options(operation.options, stored.options);
}

void add_input(const Operation& operation, Input input, std::vector<Input>& inputs) {
  if (input.role.empty()) {
    if (input.bytes.empty()) return;
    const auto missing = std::ranges::find_if(
        operation.inputs, [&](const InputSpec& spec) { return !has_role(inputs, spec.name); });
    if (missing == operation.inputs.end()) {
      reject("{} has all its inputs, so the request must have no body", operation.name);
    }
    input.role = missing->name;
  } else if (!takes_input(operation, input.role)) {
    std::vector<std::string_view> roles(operation.inputs.size());
    std::ranges::transform(operation.inputs, roles.begin(), &InputSpec::name);
    reject_unknown("part", input.role, roles);
  }
  if (has_role(inputs, input.role)) reject("the input '{}' is given twice", input.role);
  inputs.push_back(std::move(input));
}

}  // namespace

const Input* Request::input(std::string_view role) const {
  const auto found = std::ranges::find(inputs, role, &Input::role);
  return found != inputs.end() ? &*found : nullptr;
}

Reply perform(const Operation& operation, std::vector<Input> inputs, const RawOptions& options,
              Job& job, const CaseSource& cases) {
  Request request{{}, Options(operation.options, options)};
  if (request.options.given("case")) {
    if (!cases) fail(Fault::not_found, "there are no stored suites here");
    add_case(operation, cases(request.options.text("case")), options, request);
  }
  for (Input& input : inputs) {
    job.limits().check_body(std::ssize(input.bytes));
    add_input(operation, std::move(input), request.inputs);
  }
  for (const InputSpec& spec : operation.inputs) {
    if (!spec.required || has_role(request.inputs, spec.name)) continue;
    reject("the input '{0}' is missing or empty; with curl, send it as {1}-F {0}=@FILE", spec.name,
           operation.inputs.size() == 1 ? "--data-binary @FILE or " : "");
  }
  for (Input& input : request.inputs) utf16_to_utf8(input.bytes);
  return operation.run(request, job);
}

}  // namespace pgon
