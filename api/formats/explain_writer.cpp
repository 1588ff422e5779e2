#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "api/formats/lesson.h"
#include "api/formats/settings.h"
#include "api/formats/text.h"

namespace pgon {
namespace {

// In the order of ItemKind.
constexpr std::array<std::string_view, 5> kKinds{"polygon", "line", "ellipse", "line", "seed-fill"};

std::string identity_json(const ExplainReport& report, const Finding& finding) {
  std::string json = shape_json("index", finding.item->shape, report.names);
  if (finding.item->kind == ItemKind::polygon) json += fmt::format(R"(,"face":{})", finding.face);
  return json;
}

std::string finding_json(const ExplainReport& report, const Finding& finding) {
  const Item& item = *finding.item;
  std::string json =
      fmt::format(R"({{{},"kind":"{}",)", identity_json(report, finding), kKinds[int(item.kind)]);
  if (item.kind == ItemKind::polygon) {
    std::vector<std::string> crossings;
    crossings.reserve(finding.crossings.size());
    for (const auto& [edge, x, direction, counted] : finding.crossings) {
      crossings.push_back(fmt::format(R"({{"edge":{},"x":"{}","direction":{},"counted":{}}})", edge,
                                      x.text(), direction, counted));
    }
    json += fmt::format(R"("fill_rule":"{}","crossings":[{}],"count":{},)",
                        choice_name("fill_rule", item.fill_rule), fmt::join(crossings, ","),
                        finding.count);
  }
  const std::string tie = finding.tie ? fmt::format(R"({{"edges":[{}],"fell":"{}"}})",
                                                    fmt::join(finding.tied_edges, ","),
                                                    finding.inside ? "inside" : "outside")
                                      : "null";
  return json + fmt::format(R"("inside":{},"tie":{},"covers":{}}})", finding.inside, tie,
                            finding.fragment.has_value());
}

std::string title(const ExplainReport& report, const Finding& finding) {
  std::string text = shape_title(finding.item->shape, report.names);
  if (finding.face > 0) text += fmt::format(", face {}", finding.face);
  return text;
}

std::string crossing_sentences(const Finding& finding, const Settings& settings) {
  if (finding.item->corner_count == 0) return "  It is empty, culled or out of view.\n";
  if (finding.crossings.empty()) return "  No edge crosses the sample's row, so it is outside.\n";
  std::vector<std::string> crossings;
  crossings.reserve(finding.crossings.size());
  for (const auto& [edge, x, direction, counted] : finding.crossings) {
    crossings.push_back(fmt::format("{} at x = {} ({:+})", edge_letter(edge), x.text(), direction));
  }
  const auto counted = std::ranges::count(finding.crossings, true, &Finding::Crossing::counted);
  const bool strictly = Sampling(settings.sample, settings.ties).x_tie != 0;
  const bool even_odd = finding.item->fill_rule == FillRule::even_odd;
  const std::string_view verdict =
      even_odd ? (finding.inside ? "odd" : "even") : (finding.inside ? "not zero" : "zero");
  return fmt::format(
      "  These edges cross the sample's row: {}.\n"
      "  {} of them {} {} the sample. The count is {}, which is {}, so it is {}.\n",
      fmt::join(crossings, ", "), counted, counted == 1 ? "is" : "are",
      strictly ? "left of" : "at or left of", finding.count, verdict,
      finding.inside ? "inside" : "outside");
}

std::string tie_sentence(const Finding& finding, const Settings& settings) {
  std::vector<std::string> letters;
  std::ranges::transform(finding.tied_edges, std::back_inserter(letters), edge_letter);
  const std::string where =
      letters.empty()
          ? "the curve"
          : fmt::format("edge{} {}", letters.size() > 1 ? "s" : "", fmt::join(letters, ", "));
  const Sampling sampling(settings.sample, settings.ties);
  return fmt::format(
      "  It is a tie: the sample lies exactly on {}. With ties={} a shape owns its {}-x and {}-y "
      "edges, so it falls {}.\n",
      where, choice_name("ties", settings.ties), sampling.x_tie != 0 ? "high" : "low",
      sampling.y_tie != 0 ? "high" : "low", finding.inside ? "inside" : "outside");
}

std::string finding_sentences(const ExplainReport& report, const Finding& finding) {
  const ItemKind kind = finding.item->kind;
  std::string text = fmt::format("\n{} ({})\n", title(report, finding), kKinds[int(kind)]);
  text[1] = 'S';
  if (kind == ItemKind::polygon) {
    text += crossing_sentences(finding, report.settings);
  } else if (kind == ItemKind::ellipse) {
    text += fmt::format("  The sample is {} the curve.\n", finding.inside ? "inside" : "outside");
  } else if (kind == ItemKind::seed_fill) {
    text +=
        fmt::format("  The fill {} this pixel.\n", finding.inside ? "paints" : "does not paint");
  } else {
    text += fmt::format("  The sample is {}one of those nearest to the line.\n",
                        finding.inside ? "" : "not ");
  }
  if (finding.tie) text += tie_sentence(finding, report.settings);
  if (finding.inside && !finding.fragment) {
    text += "  Its pattern has a 0 here, so it leaves the pixel untouched.\n";
  }
  return text;
}

std::string blend_sentences(const ExplainReport& report) {
  const Explanation& explanation = report.explanation;
  const std::string background = hex_color(to_pixel(report.list.background));
  if (explanation.front_to_back.empty()) {
    return fmt::format("\nNothing covers the pixel, so it has the background, {}.\n", background);
  }
  const Visibility visibility = report.list.visibility;
  std::string text = fmt::format(
      "\nWith visibility={} the layers are, {}:\n", choice_name("visibility", visibility),
      visibility == Visibility::painter ? "the latest first"
                                        : "the nearest first; at equal depth the earlier");
  const auto share = [](double weight) {
    return weight == 0 ? "is hidden" : fmt::format("gives {:.4g}% of the colour", 100 * weight);
  };
  for (const std::uint32_t index : explanation.front_to_back) {
    const Finding& finding = explanation.findings[index];
    text += fmt::format(
        "  {}, {}{}, {}\n", title(report, finding), hex_color(to_pixel(finding.fragment->color)),
        report.list.z.empty() ? "" : fmt::format(" at depth {:.7g}", finding.fragment->z),
        share(finding.weight));
  }
  return text + fmt::format("  the background, {}, {}\n", background,
                            share(explanation.background_weight));
}

}  // namespace

std::string explain_json(const ExplainReport& report, const Job& job) {
  const Explanation& explanation = report.explanation;
  const FixedPoint sample = report.list.sampling.sample(report.x, report.y);
  std::string json = fmt::format(
      R"({{"x":{},"y":{},"sample":[{},{}],"color":"{}","ties":"{}","visibility":"{}",)", report.x,
      report.y, decimal(sample.x), decimal(sample.y), hex_color(report.color),
      choice_name("ties", report.settings.ties), choice_name("visibility", report.list.visibility));
  if (report.settings.antialias > 1) {
    json += fmt::format(R"("antialias":{},"aliased_color":"{}",)", report.settings.antialias,
                        hex_color(explanation.color));
  }
  const auto add = [&](const std::string& element) {
    json += json.ends_with('[') ? element : ',' + element;
    job.limits().check_reply(std::ssize(json));
    job.check();
  };
  json += R"("shapes":[)";
  for (const Finding& finding : explanation.findings) add(finding_json(report, finding));
  json += R"(],"fragments":[)";
  for (const std::uint32_t index : explanation.front_to_back) {
    const Finding& finding = explanation.findings[index];
    add(fmt::format(R"({{{},"color":"{}","depth":{:.12g},"weight":{:.6g}}})",
                    identity_json(report, finding), hex_color(to_pixel(finding.fragment->color)),
                    finding.fragment->z, finding.weight));
  }
  return json + fmt::format(R"(],"background":{{"color":"{}","weight":{:.6g}}}}})"
                            "\n",
                            hex_color(to_pixel(report.list.background)),
                            explanation.background_weight);
}

std::string explain_text(const ExplainReport& report, const Job& job) {
  std::string text =
      fmt::format("Pixel ({}, {}) is {}.", report.x, report.y, hex_color(report.color));
  if (report.settings.antialias > 1) {
    text += fmt::format(
        " That is the mean of {0} x {0} samples. Without antialiasing it is {1}, as follows.",
        report.settings.antialias, hex_color(report.explanation.color));
  }
  text += fmt::format(" Its sample is the point {}.\n",
                      point_text(report.list.sampling.sample(report.x, report.y)));
  for (const Finding& finding : report.explanation.findings) {
    text += finding_sentences(report, finding);
    job.limits().check_reply(std::ssize(text));
    job.check();
  }
  text += blend_sentences(report);
  job.limits().check_reply(std::ssize(text));
  return text;
}

}  // namespace pgon
