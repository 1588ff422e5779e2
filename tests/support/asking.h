#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "api/operations/operation.h"
#include "engine/core/error.h"

// Operations, called as the server and the command line call them.

namespace pgon::test {

// One file's bytes, or several in braces.
struct Texts : std::vector<std::string> {
  using vector::vector;
  Texts(std::string text) : vector{std::move(text)} {}
  Texts(const char* text) : Texts(std::string(text)) {}
};

inline Reply reply_to(std::string_view operation, Texts texts, const RawOptions& options = {},
                      ThreadPool* pool = nullptr) {
  std::vector<Input> inputs;
  for (std::string& text : texts) inputs.push_back({.bytes = std::move(text)});
  Job job({}, pool);
  return perform(*std::ranges::find(operations(), operation, &Operation::name), std::move(inputs),
                 options, job);
}

inline std::string ask(std::string_view operation, Texts texts, const RawOptions& options = {},
                       ThreadPool* pool = nullptr) {
  return reply_to(operation, std::move(texts), options, pool).body;
}

// Its message is "accepted" if there was none.
template <class Work>
Error error_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error;
  }
  return {Fault::internal, "accepted"};
}

inline Error refusal_of(const std::string& scene, const RawOptions& options = {}) {
  return error_of([&] { ask("render", scene, options); });
}

}  // namespace pgon::test
