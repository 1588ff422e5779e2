#include <algorithm>

#include "server/http/routes.h"

namespace pgon {
namespace {

// Whether the request said `check=true`. `perform` has validated the options by now.
bool is_checked(const Operation& operation, const RawOptions& query) {
  const auto spec = std::ranges::find(operation.options, "check", &OptionSpec::name);
  return spec != operation.options.end() && Options(operation.options, query).boolean("check");
}

HttpResponse answer(const Operation& operation, Exchange& exchange, const CaseAccess& cases) {
  const HttpRequest& request = exchange.request;
  std::vector<Input> inputs = exchange.read_inputs();
  Reply reply = perform(operation, std::move(inputs), request.query, exchange.job(),
                        cases ? cases(request) : CaseSource());
  const bool checked =
      reply.outcome == Reply::Outcome::failed && is_checked(operation, request.query);
  return to_response(std::move(reply), checked);
}

}  // namespace

HttpResponse to_response(Reply reply, bool checked) {
  const bool conflict = checked && reply.outcome == Reply::Outcome::failed;
  HttpResponse response{conflict ? 409 : 200, std::string(reply.content_type),
                        std::move(reply.body)};
  for (std::string& warning : reply.warnings) {
    response.headers.emplace_back("Pgon-Warning", std::move(warning));
  }
  return response;
}

std::string operation_path(const Operation& operation) {
  return "/v1/" + std::string(operation.name);
}

void add_operation_routes(Router& router, const CaseAccess& cases) {
  for (const Operation& operation : operations()) {
    router.add(
        operation.inputs.empty() ? "GET" : "POST", operation_path(operation),
        [&operation, cases](Exchange& exchange) { return answer(operation, exchange, cases); });
  }
}

}  // namespace pgon
