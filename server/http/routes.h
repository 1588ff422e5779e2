#pragma once

#include <functional>

#include "api/operations/operation.h"
#include "server/http/router.h"

namespace pgon {

// The stored cases that a request may read.
using CaseAccess = std::function<CaseSource(const HttpRequest&)>;

// /v1/NAME for each operation.
void add_operation_routes(Router& router, const CaseAccess& cases);

}  // namespace pgon
