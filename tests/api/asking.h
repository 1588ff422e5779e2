#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "api/operations/operation.h"
#include "engine/core/error.h"

namespace pgon::test {

inline Reply reply_to(std::string_view operation, std::string scene, const RawOptions& options = {},
                      ThreadPool* pool = nullptr) {
  Job job({}, pool);
  return perform(*std::ranges::find(operations(), operation, &Operation::name),
                 {{"", "", std::move(scene)}}, options, job);
}

inline std::string ask(std::string_view operation, std::string scene,
                       const RawOptions& options = {}) {
  return reply_to(operation, std::move(scene), options).body;
}

inline Error refusal_of(const std::string& scene, const RawOptions& options = {}) {
  try {
    ask("render", scene, options);
  } catch (const Error& error) {
    return error;
  }
  return {Fault::internal, "the scene was accepted"};
}

}  // namespace pgon::test
