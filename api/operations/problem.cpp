#include "api/operations/problem.h"

#include <algorithm>
#include <new>

#include "api/formats/json_text.h"
#include "api/formats/text.h"

namespace pgon {
namespace {

struct Status {
  int code;
  std::string_view title;
};

Status status_of(Fault fault) {
  switch (fault) {
    case Fault::invalid: return {400, "Bad Request"};
    case Fault::unauthorized: return {401, "Unauthorized"};
    case Fault::not_found: return {404, "Not Found"};
    case Fault::wrong_method: return {405, "Method Not Allowed"};
    case Fault::too_slow: return {408, "Request Timeout"};
    case Fault::over_limit: return {413, "Content Too Large"};
    case Fault::uri_too_long: return {414, "URI Too Long"};
    case Fault::busy: return {503, "Service Unavailable"};
    case Fault::internal: break;
  }
  return {500, "Internal Server Error"};
}

// The message after its pointer, if it has one.
std::string pointed_message(const Error& error) {
  const Place& place = error.place;
  if (!place.pointer || place.pointer->empty()) return error.what();
  return *place.pointer + ": " + error.what();
}

}  // namespace

Error to_error(const std::exception& exception) {
  if (const auto* const error = dynamic_cast<const Error*>(&exception)) return *error;
  if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) {
    return {Fault::busy, "there is not enough memory for this work"};
  }
  return {Fault::internal, exception.what()};
}

int http_status(Fault fault) {
  return status_of(fault).code;
}

std::string detail(const Error& error) {
  if (error.place.line == 0) return pointed_message(error);
  return fmt::format("line {}: {}", error.place.line, pointed_message(error));
}

std::string problem_json(const Error& error) {
  const auto [code, title] = status_of(error.fault);
  std::string json = fmt::format(R"({{"title":"{}","status":{},"detail":)", title, code);
  append_json_string(json, detail(error));
  if (!error.place.source.empty()) append_json_string(json += R"(,"source":)", error.place.source);
  if (error.place.line != 0) json += fmt::format(R"(,"line":{})", error.place.line);
  if (error.place.pointer) append_json_string(json += R"(,"pointer":)", *error.place.pointer);
  return json + "}";
}

std::string command_message(const Error& error) {
  const Place& place = error.place;
  std::string message = place.source.empty() ? "pgon" : place.source;
  if (place.line != 0) message += fmt::format(":{}", place.line);
  message += ": " + pointed_message(error);
  // File names and keys are the user's text, and must not steer the terminal.
  std::ranges::replace_if(
      message, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7f; }, '?');
  return message;
}

}  // namespace pgon
