#include "api/formats/verdict_writer.h"
#include "api/operations/judging.h"
#include "api/operations/table.h"

namespace pgon {
namespace {

Reply run_audit(const Request& request, Job& job) {
  const SceneInput scene(*request.input(kSceneInput.name), request.options, job);
  const AuditReport report = audit_answer(scene, request.input("actual"), job);
  const std::string format = request.options.text("format");
  return verdict_reply(format, format == "json" ? audit_json(report) : audit_text(report),
                       report.pass());
}

}  // namespace

Operation audit_operation() {
  return {
      "audit",
      "Check that no pixel is given twice, left out or astray, wherever a program samples",
      {kSceneInput,
       {"actual", "A plot list, or JSON like a spans reply; without it, pgon's own spans", false}},
      with_scene_options({verdict_format_option({"json", "text"}), kCheckOption}),
      {kJsonType, kTextType},
      run_audit};
}

}  // namespace pgon
