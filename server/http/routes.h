#pragma once

#include <functional>

#include "api/operations/operation.h"
#include "server/http/router.h"

namespace pgon {

// The stored cases that a request may read.
using CaseAccess = std::function<CaseSource(const HttpRequest&)>;

// /v1/NAME.
std::string operation_path(const Operation& operation);

// With `checked`, a failing verdict is a 409.
HttpResponse to_response(Reply reply, bool checked);

void add_operation_routes(Router& router, const CaseAccess& cases);
void add_openapi_route(Router& router);
void add_playground_routes(Router& router);

}  // namespace pgon
