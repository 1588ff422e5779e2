#include "api/operations/table.h"

namespace pgon {

std::span<const Operation> operations() {
  static const std::vector<Operation> kTable{
      render_operation(), spans_operation(),    coverage_operation(),
      trace_operation(),  explain_operation(),  diff_operation(),
      audit_operation(),  mistakes_operation(), describe_operation(),
  };
  return kTable;
}

}  // namespace pgon
