#include "api/formats/verdict_writer.h"
#include "api/operations/judging.h"
#include "api/operations/table.h"

namespace pgon {
namespace {

Reply run_mistakes(const Request& request, Job& /*job*/) {
  const std::string format = request.options.text("format");
  return verdict_reply(format, format == "json" ? catalogue_json() : catalogue_text(), true);
}

}  // namespace

Operation mistakes_operation() {
  return {"mistakes",
          "List the mistakes that diff can name",
          {},
          {verdict_format_option({"json", "text"})},
          {kJsonType, kTextType},
          run_mistakes};
}

}  // namespace pgon
