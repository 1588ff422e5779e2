#include "api/formats/verdict_writer.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <iterator>

#include "api/formats/json_text.h"
#include "api/formats/settings.h"
#include "api/formats/text.h"

namespace pgon {
namespace {

constexpr std::size_t kListedInText = 10;

template <class... Args>
void append(std::string& out, fmt::format_string<Args...> format, Args&&... args) {
  fmt::format_to(std::back_inserter(out), format, std::forward<Args>(args)...);
}

// Breaks text at spaces into indented lines, each with its line break.
std::string wrap_text(std::string_view text, std::size_t indent) {
  constexpr std::size_t kWidth = 80;
  std::string out;
  while (!text.empty()) {
    const std::size_t room = kWidth - indent;
    const std::size_t end =
        text.size() <= room ? text.size() : std::min(text.rfind(' ', room), room);
    out.append(indent, ' ').append(text.substr(0, end)).append("\n");
    text = trim(text.substr(end));
  }
  return out;
}

// Writes `[a,b]`, with `write(element)` for each.
template <class Range, class Write>
void append_list(std::string& out, const Range& range, const Write& write) {
  out += '[';
  append_joined(out, range, ",", write);
  out += ']';
}

// To three places, but never 1 for what is less, and always with a point.
std::string share(double value) {
  const double rounded = std::round(value * 1000) / 1000;
  if (value >= 1 || rounded <= 0) return value >= 1 ? "1.0" : "0.0";
  return fmt::format("{}",
                     rounded < 1 ? rounded : std::min(std::floor(value * 1e6) / 1e6, 0.999999));
}

void append_convention(std::string& out, const Convention& convention) {
  if (convention.sample)
    append(out, R"(,"sample":"{}")", choice_name("sample", *convention.sample));
  if (convention.ties) append(out, R"(,"ties":"{}")", choice_name("ties", *convention.ties));
  if (convention.allowed.empty()) return;
  out += R"(,"allowed":)";
  append_list(out, convention.allowed.mistakes(),
              [&](const Mistake& mistake) { append(out, R"("{}")", mistake.cause->name); });
}

void append_finding(std::string& out, const NamedCause& finding) {
  const auto [cause, form] = finding.mistake;
  append(out, R"({{"cause":"{}",)", cause->name);
  if (!form->name.empty()) append(out, R"("form":"{}",)", form->name);
  append(out, R"("explains":{},"message":)", share(finding.explains));
  append_json_string(out, finding.message);
  if (!finding.same_picture.empty()) {
    out += R"(,"same_picture":)";
    append_list(out, finding.same_picture,
                [&](const Cause* other) { append(out, R"("{}")", other->name); });
  }
  out += '}';
}

struct BreachKind {
  std::vector<Breach> AuditReport::* list;
  std::string_view name;
  std::string_view meaning;
};

constexpr std::array<BreachKind, 3> kBreachKinds{{
    {&AuditReport::twice, "twice", "given to shapes that do not overlap there"},
    {&AuditReport::gaps, "gaps", "wholly covered, and given to no shape"},
    {&AuditReport::strays, "strays", "given to a shape that does not touch them"},
}};

}  // namespace

std::string verdict_json(const Verdict& verdict) {
  const PixelCounts& pixels = verdict.pixels;
  std::string out = fmt::format(
      R"({{"pass":{},"exact":{},"score":{},"width":{},"height":{},"pixels":{{"painted":{},)"
      R"("wrong":{},"missing":{},"extra":{},"wrong_color":{},"excused":{}}})",
      verdict.pass, verdict.exact, share(verdict.score), verdict.width, verdict.height,
      pixels.painted, pixels.wrong(), pixels.missing, pixels.extra, pixels.wrong_color,
      pixels.excused);
  append_convention(out, verdict.convention);
  if (verdict.skipped_lines) append(out, R"(,"skipped_lines":{})", *verdict.skipped_lines);
  out += R"(,"first_wrong":)";
  append_list(out, verdict.first_wrong, [&](const WrongPixel& pixel) {
    append(out, R"({{"x":{},"y":{},"shape":{},"expected":"{}","actual":"{}"}})", pixel.x, pixel.y,
           pixel.shape ? std::to_string(*pixel.shape) : "null", hex_color(pixel.expected),
           hex_color(pixel.actual));
  });
  out += R"(,"diagnosis":)";
  append_list(out, verdict.diagnosis,
              [&](const NamedCause& finding) { append_finding(out, finding); });
  out += R"(,"summary":)";
  append_json_string(out, verdict.summary);
  return out + '}';
}

std::string marks_json(const Verdict& verdict, Origin origin, const Job& job) {
  std::array<std::string, 5> spans;  // by Mark
  for (int y = 0; y < std::ssize(verdict.marks) / verdict.width; ++y) {
    const Mark* const row = &verdict.marks[std::size_t(y) * verdict.width];
    for (int begin = 0, end = 0; begin < verdict.width; begin = end) {
      while (end < verdict.width && row[end] == row[begin]) ++end;
      if (row[begin] == Mark::right) continue;
      std::string& out = spans[int(row[begin])];
      const std::size_t room = out.capacity();
      append(out, "{}[{},{},{}]", out.empty() ? "" : ",", y, begin, end);
      job.limits().check_reply(std::ssize(out));
      if (out.capacity() > room) job.reserve(3 * std::int64_t(out.capacity() - room));
    }
    job.check();
  }
  std::string json = fmt::format(
      R"({{"origin":"{}","missing":[{}],"extra":[{}],"wrong_color":[{}],"excused":[{}]}})",
      choice_name("origin", origin), spans[int(Mark::missing)], spans[int(Mark::extra)],
      spans[int(Mark::wrong_color)], spans[int(Mark::excused)]);
  job.limits().check_reply(std::ssize(json));
  return json;
}

std::string verdict_text(const Verdict& verdict) {
  std::string out = fmt::format("{}, score {}\n{}", verdict.pass ? "PASS" : "FAIL",
                                share(verdict.score), wrap_text(verdict.summary, 0));
  const Convention& convention = verdict.convention;
  if (convention.sample)
    append(out, "Judged with sample={}.\n", choice_name("sample", *convention.sample));
  if (convention.ties) append(out, "Judged with ties={}.\n", choice_name("ties", *convention.ties));
  for (const Mistake& mistake : convention.allowed.mistakes()) {
    append(out, "Judged with {}, which is allowed.\n", mistake.cause->name);
  }
  if (verdict.skipped_lines.value_or(0) > 0) {
    append(out, "Lines skipped because they are not plots: {}.\n", *verdict.skipped_lines);
  }
  for (const NamedCause& finding : verdict.diagnosis) {
    append(out, "\n{} (explains {}% of the wrong pixels)\n{}", finding.mistake.cause->name,
           std::max(int(finding.explains * 100), 1), wrap_text(finding.message, 2));
  }
  if (!verdict.first_wrong.empty()) out += "\nFirst wrong pixels:\n";
  for (const WrongPixel& pixel : verdict.first_wrong) {
    append(out, "  ({}, {}) should be {} and is {}", pixel.x, pixel.y, hex_color(pixel.expected),
           hex_color(pixel.actual));
    out += pixel.shape ? fmt::format(", at shape {}\n", *pixel.shape) : "\n";
  }
  return out;
}

std::string audit_json(const AuditReport& report) {
  std::string out = fmt::format(R"({{"pass":{})", report.pass());
  for (const BreachKind& kind : kBreachKinds) {
    append(out, R"(,"{}":)", kind.name);
    append_list(out, report.*kind.list, [&](const Breach& breach) {
      append(out, R"({{"x":{},"y":{},"shapes":[{}]}})", breach.x, breach.y,
             fmt::join(breach.shapes, ","));
    });
  }
  return out + '}';
}

std::string audit_text(const AuditReport& report) {
  if (report.pass()) return "PASS\nNo pixel is given twice, left out or astray.\n";
  std::string out = "FAIL\n";
  for (const BreachKind& kind : kBreachKinds) {
    const std::span<const Breach> breaches = report.*kind.list;
    if (breaches.empty()) continue;
    append(out, "{}, pixels {}: {}\n", kind.name, kind.meaning, breaches.size());
    for (const auto& [x, y, shapes] : breaches.first(std::min(breaches.size(), kListedInText))) {
      append(out, "  ({}, {}): shape{} {}\n", x, y, shapes.size() == 1 ? "" : "s",
             fmt::join(shapes, ", "));
    }
    if (breaches.size() > kListedInText)
      append(out, "  and {} more\n", breaches.size() - kListedInText);
  }
  return out;
}

std::string catalogue_json() {
  std::string out = R"({"mistakes":)";
  append_list(out, catalogue(), [&](const Cause& cause) {
    append(out, R"({{"cause":"{}","group":"{}","message":)", cause.name, cause.group);
    append_json_string(out, fmt::format("{}. {}", cause.seen, cause.advice));
    out += R"(,"forms":)";
    append_list(out, std::span(cause.forms).first(cause.forms.size() > 1 ? cause.forms.size() : 0),
                [&](const Form& form) { append_json_string(out, form.name); });
    out += R"(,"scene":)";
    append_json_string(out, cause.scene);
    out += '}';
  });
  return out + '}';
}

std::string catalogue_text() {
  std::string out;
  for (const Cause& cause : catalogue()) {
    append(out, "{} ({})\n{}", cause.name, cause.group,
           wrap_text(fmt::format("{}. {}", cause.seen, cause.advice), 2));
    if (cause.forms.size() == 1) continue;
    std::string forms = "Forms:";
    for (const Form& form : cause.forms) forms += " " + form.name;
    out += wrap_text(forms, 2);
  }
  return out;
}

}  // namespace pgon
