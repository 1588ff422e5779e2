#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string_view>

#include "tests/support/server.h"

namespace pgon::test {

// Whether `reply` is a problem document with this status, whose detail has `phrase` in it.
inline testing::AssertionResult is_problem(const HttpReply& reply, int status,
                                           std::string_view phrase) {
  const auto body = nlohmann::json::parse(reply.body, nullptr, false);
  if (reply.status == status && reply.header("Content-Type") == "application/problem+json" &&
      body.is_object() && body.value("status", 0) == status && !body.value("title", "").empty() &&
      body.value("detail", "").find(phrase) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << reply.head << "\n\n" << reply.body.substr(0, 400);
}

}  // namespace pgon::test
