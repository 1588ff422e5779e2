#pragma once

#include "api/grading/store.h"
#include "server/http/routes.h"

// The store over HTTP. The store and the token must outlive what these return and add.

namespace pgon {

// /v1/suites and all below it.
void add_suite_routes(Router& router, Store& store, const Token& token);

// `case=` for the operations.
CaseAccess stored_cases(const Store& store, const Token& token);

}  // namespace pgon
