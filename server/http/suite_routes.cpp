#include "server/http/suite_routes.h"

#include "api/grading/stored_grading.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

constexpr std::string_view kPrefix = "/v1/suites/";
constexpr const char* kJson = "application/json";

// A request about one suite, or one file in it.
struct SuiteRequest {
  SuiteRequest(Exchange& request, const Token& token)
      : exchange(request), access(token.access(request.request.header("Authorization"))) {
    const std::string rest = request.request.path.substr(kPrefix.size());
    suite = rest.substr(0, rest.find('/'));
    if (rest.size() > suite.size()) file = rest.substr(suite.size() + 1);
  }

  void need_teacher() const {
    if (access != Access::teacher) need_token("changing a suite");
  }

  Exchange& exchange;
  Access access;
  std::string suite;
  std::string file;
};

// Never a type that a browser would run.
std::string type_of(std::string_view file) {
  if (file.ends_with(".json")) return kJson;
  if (file.ends_with(".png")) return "image/png";
  return file.ends_with(".pgon") ? "text/plain; charset=utf-8" : "application/octet-stream";
}

HttpResponse fetch(Store& store, const SuiteRequest& request) {
  if (request.suite.empty() && request.file.empty()) return {200, kJson, store.list()};
  if (request.file.empty()) return {200, kJson, store.describe(request.suite, request.access)};
  return {200, type_of(request.file), store.read(request.suite, request.file, request.access)};
}

HttpResponse put(Store& store, const SuiteRequest& request) {
  request.need_teacher();
  std::vector<Input> inputs = request.exchange.read_inputs();
  // An empty file has a length. Where curl was given no file, it sends none.
  if (request.exchange.request.header("Content-Length") == "0") inputs.resize(1);
  if (inputs.size() != 1) reject("send the file as the body; with curl, -T FILE");
  const bool is_new =
      store.write(request.suite, request.file, inputs[0].bytes, request.exchange.job());
  return {is_new ? 201 : 204};
}

HttpResponse erase(Store& store, const SuiteRequest& request) {
  request.need_teacher();
  if (request.file.empty()) {
    store.remove(request.suite);
  } else {
    store.remove(request.suite, request.file);
  }
  return {204};
}

HttpResponse grade(Store& store, const SuiteRequest& request) {
  Exchange& exchange = request.exchange;
  if (request.file != "grade") {
    fail(Fault::wrong_method, "only /v1/suites/NAME/grade takes POST; a file is stored by PUT");
  }
  const Options options(stored_grading_options(), exchange.request.query);
  std::vector<Input> pictures = exchange.read_inputs();
  Reply reply = grade_stored(store, request.suite, request.access, std::move(pictures), options,
                             exchange.job());
  return to_response(std::move(reply), options.boolean("check"));
}

}  // namespace

void add_suite_routes(Router& router, Store& store, const Token& token) {
  router.add("GET", "/v1/suites",
             [&store](Exchange&) { return HttpResponse{200, kJson, store.list()}; });
  const auto add = [&](const char* method, HttpResponse (*handle)(Store&, const SuiteRequest&)) {
    router.add(method, fmt::format("{}*", kPrefix), [&store, &token, handle](Exchange& exchange) {
      return handle(store, SuiteRequest(exchange, token));
    });
  };
  add("GET", fetch);
  add("PUT", put);
  add("DELETE", erase);
  add("POST", grade);
}

CaseAccess stored_cases(const Store& store, const Token& token) {
  return [&store, &token](const HttpRequest& request) {
    return store.cases(token.access(request.header("Authorization")));
  };
}

}  // namespace pgon
