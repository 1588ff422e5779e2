// /openapi.json: the files in openapi/, and a path for each entry of the table of operations.

#include <cmath>
#include <nlohmann/json.hpp>

#include "api/formats/embedded.h"
#include "api/formats/settings.h"
#include "api/grading/stored_grading.h"
#include "server/http/routes.h"

namespace pgon {

EmbeddedFiles openapi_files();

namespace {

using Json = nlohmann::ordered_json;

Json parse_file(std::string_view name) {
  return Json::parse(find_file(openapi_files(), name).bytes);
}

Json reference(const std::string& component) {
  return {{"$ref", "#/components/" + component}};
}

Json option_schema(const OptionSpec& spec) {
  const bool textual = spec.type != OptionType::boolean && spec.type != OptionType::integer &&
                       spec.type != OptionType::number;
  Json schema = {{"type", textual                            ? "string"
                          : spec.type == OptionType::boolean ? "boolean"
                          : spec.type == OptionType::integer ? "integer"
                                                             : "number"}};
  if (!spec.choices.empty()) schema["enum"] = spec.choices;
  if (std::isfinite(spec.min)) schema["minimum"] = spec.min;
  if (std::isfinite(spec.max)) schema["maximum"] = spec.max;
  if (!spec.fallback.empty()) {
    const Json literal = Json::parse(spec.fallback, nullptr, false);
    if (textual || !literal.is_discarded()) {
      schema["default"] = textual ? Json(spec.fallback) : literal;
    }
  }
  return schema;
}

// Any input may be left out, since `case=` can stand for it.
Json request_body(const Operation& operation) {
  Json content = Json::object();
  if (operation.inputs.size() == 1) {
    content["application/json"]["schema"] = reference("schemas/Scene");
  }
  content["application/octet-stream"]["schema"] = {{"type", "string"}, {"format", "binary"}};
  Json& form = content["multipart/form-data"]["schema"] = {{"type", "object"}};
  for (const InputSpec& input : operation.inputs) {
    form["properties"][std::string(input.name)] = {
        {"type", "string"}, {"format", "binary"}, {"description", input.help}};
  }
  return {{"description",
           "The inputs as multipart parts, or the first one that is missing as the whole body, "
           "under any Content-Type. It may be chunked or gzipped."},
          {"content", content}};
}

// The JSON reply of the operation `spans` is the schema SpansReply.
Json success(const Operation& operation) {
  std::string schema = std::string(operation.name) + "Reply";
  schema[0] = char(std::toupper(schema[0]));
  const Json reply = reference("schemas/" + schema);
  Json response = {{"description", "The reply"}};
  for (const char* header : {"X-Request-Id", "Server-Timing", "Pgon-Warning"}) {
    response["headers"][header] = reference(std::string("headers/") + header);
  }
  for (const std::string_view type : operation.content_types) {
    Json& media = response["content"][std::string(type)] = Json::object();
    if (type == "application/json") media["schema"] = reply;
    if (type == "application/x-ndjson") {
      media["schema"] = {{"description", "On each line."},
                         {"oneOf", {reply, reference("schemas/Problem")}}};
    }
  }
  return response;
}

Json query_parameter(const OptionSpec& spec) {
  return {{"name", spec.name},
          {"in", "query"},
          {"description", spec.help},
          {"schema", option_schema(spec)}};
}

Json describe(const Operation& operation) {
  Json entry = {{"operationId", operation.name},
                {"summary", operation.summary},
                {"parameters", Json::array()},
                {"responses", {{"200", success(operation)}}}};
  for (const OptionSpec& spec : operation.options) {
    entry["parameters"].push_back(query_parameter(spec));
    if (spec.name == "case") entry["security"] = Json::parse(R"([{}, {"token": []}])");
    if (spec.name == "check") {
      (entry["responses"]["409"] = success(operation))["description"] = "A fail under check=true";
    }
  }
  entry["responses"]["default"] = reference("responses/Problem");
  if (!operation.inputs.empty()) entry["requestBody"] = request_body(operation);
  return entry;
}

void add_suites(Json& document) {
  document.merge_patch(parse_file("suites.json"));
  for (const OptionSpec& spec : stored_grading_options()) {
    document["paths"]["/v1/suites/{suite}/grade"]["post"]["parameters"].push_back(
        query_parameter(spec));
  }
}

std::string openapi_document() {
  Json document = parse_file("base.json");
  document["info"]["version"] = PGON_VERSION;

  Json& schemas = document["components"]["schemas"] = parse_file("scene.json");
  schemas.update(parse_file("replies.json"));
  for (const OptionSpec& spec : setting_specs()) {
    Json& key = schemas["Scene"]["properties"][std::string(spec.name)] =
        spec.type == OptionType::color ? reference("schemas/Color") : option_schema(spec);
    key["description"] = spec.help;
  }

  add_suites(document);

  Json paths;
  for (const Operation& operation : operations()) {
    paths[operation_path(operation)][operation.inputs.empty() ? "get" : "post"] =
        describe(operation);
  }
  paths.update(document["paths"]);
  document["paths"] = std::move(paths);
  return document.dump(1) + '\n';
}

}  // namespace

void add_openapi_route(Router& router) {
  router.add("GET", "/openapi.json", [](Exchange&) {
    static const std::string document = openapi_document();
    return HttpResponse{200, "application/json", document};
  });
}

}  // namespace pgon
