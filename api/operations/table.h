#pragma once

#include "api/operations/operation.h"

// Each operation is defined in the file of its name, and listed in table.cpp.

namespace pgon {

Operation render_operation();
Operation spans_operation();
Operation coverage_operation();
Operation trace_operation();
Operation explain_operation();
Operation diff_operation();
Operation audit_operation();
Operation mistakes_operation();
Operation describe_operation();

}  // namespace pgon
