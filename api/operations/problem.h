#pragma once

#include <exception>
#include <string>

#include "engine/core/error.h"

// The one place that turns errors into what users see.

namespace pgon {

inline constexpr int kExitFailed = 1;  // a failing verdict
inline constexpr int kExitError = 2;

// Any exception as an Error: one of another type is a fault of the program or of the machine.
Error to_error(const std::exception& exception);

int http_status(Fault fault);

// The message after its place: "line 7: ..." or "/shapes/2/color: ...".
std::string detail(const Error& error);

// An RFC 9457 document on one line, without a line break.
std::string problem_json(const Error& error);

// "file:7: ..." for stderr.
std::string command_message(const Error& error);

}  // namespace pgon
