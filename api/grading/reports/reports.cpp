#include "api/grading/reports/reports.h"

#include <algorithm>
#include <array>

#include "api/formats/content_types.h"
#include "api/formats/text.h"

namespace pgon {
namespace {

// Even a large class gives a page that a browser opens.
constexpr std::size_t kHtmlPictureBytes = 48 << 20;

constexpr std::array<ReportFormat, 8> kFormats = {{
    {"text", kTextType, text_report},
    {"json", kJsonType, json_report},
    {"csv", "text/csv; charset=utf-8", csv_report},
    {"html", "text/html; charset=utf-8", html_report, {kHtmlPictureBytes, true}},
    {"gradescope", kJsonType, gradescope_report, {kGradescopeBytes}, true},
    {"prairielearn", kJsonType, prairielearn_report, {kPrairieLearnBytes}, true},
    {"autolab", kTextType, autolab_report, {}, true},
    {"junit", "application/xml", junit_report},
}};

}  // namespace

std::vector<std::string_view> report_names() {
  std::vector<std::string_view> names(kFormats.size());
  std::ranges::transform(kFormats, names.begin(), &ReportFormat::name);
  return names;
}

const ReportFormat& report_format(std::string_view name) {
  return kFormats[choose("report format", name, report_names())];
}

}  // namespace pgon
