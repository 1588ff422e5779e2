#include "engine/judge/diagnosis/messages.h"

#include <fmt/format.h>

#include <algorithm>

namespace pgon {
namespace {

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

// The causes that other explanations have in place of this one.
std::vector<const Cause*> substitutes(const Cause* cause, const Hypothesis& own,
                                      std::span<const Hypothesis> explanations) {
  std::vector<const Cause*> causes;
  for (const Hypothesis& other : explanations) {
    if (other.variant.has(cause)) continue;
    for (const Hypothesis::Part& part : other.parts) {
      if (!own.variant.has(part.mistake.cause)) causes.push_back(part.mistake.cause);
    }
  }
  std::ranges::sort(causes);
  causes.erase(std::ranges::unique(causes).begin(), causes.end());
  return causes;
}

std::string message_for(const Hypothesis::Part& part, std::span<const Cause* const> same_picture,
                        Trial& trial) {
  const auto [cause, form] = part.mistake;
  std::string text = fmt::format("{}: see pixel ({}, {})", cause->seen, part.where.x, part.where.y);
  if (Switches(Variant(part.mistake)).backdrop != Backdrop::right) {
    text += fmt::format(". It is {} and should be {}", hex_color(trial.seen_background()),
                        hex_color(to_pixel(trial.model().background())));
  }
  text += fmt::format(". {}{}{}", form->detail, form->detail.empty() ? "" : " ", cause->advice);
  if (same_picture.empty()) return text;
  std::vector<std::string_view> names(same_picture.size());
  std::ranges::transform(same_picture, names.begin(), &Cause::name);
  return fmt::format("{} On this scene, {} would give the same picture.", text,
                     fmt::join(names, " or "));
}

// What the wrong pixels have in common.
std::string describe_difference(const Verdict& verdict, const Image& answer) {
  Box box{{verdict.width, 0}, {verdict.height, 0}};
  int largest = 0;
  for (int y = 0; y < verdict.height; ++y) {
    const Mark* const marks = &verdict.marks[std::size_t(y) * verdict.width];
    for (int x = 0; x < verdict.width; ++x) {
      if (marks[x] <= Mark::excused) continue;
      box = {{std::min(box.columns.begin, x), std::max(box.columns.end, x + 1)},
             {std::min(box.rows.begin, y), y + 1}};
      if (largest < 255)
        largest = std::max(largest, distance(verdict.expected->at(x, y), answer.at(x, y)));
    }
  }
  return fmt::format(
      " No known mistake gives this picture. The differences lie between ({}, {}) and ({}, {}), "
      "and a channel is off by up to {} of 255.",
      box.columns.begin, box.rows.begin, box.columns.end - 1, box.rows.end - 1, largest);
}

}  // namespace

void report(std::span<const Hypothesis> explanations, Trial& trial, Verdict& verdict) {
  for (const Hypothesis& explanation : explanations) {
    Variant accused;
    for (const Hypothesis::Part& part : explanation.parts) {
      accused = accused.with(part.mistake);
      const auto is_same = [&](const NamedCause& known) {
        return known.mistake.cause == part.mistake.cause;
      };
      if (std::ranges::any_of(verdict.diagnosis, is_same)) continue;
      std::vector<const Cause*> same = substitutes(part.mistake.cause, explanation, explanations);
      std::string message = message_for(part, same, trial);
      verdict.diagnosis.push_back(
          {part.mistake, part.explains, std::move(message), std::move(same)});
    }
    if (explanation.explained >= explanations[0].explained) verdict.explanations.push_back(accused);
  }
  if (!explanations.empty()) verdict.explained = explanations[0].explained;
  std::ranges::stable_sort(verdict.diagnosis, std::greater(), &NamedCause::explains);
}

NamedCause wrong_size(int width, int height, int scale, const Verdict& verdict) {
  const Cause* const cause = find_cause("wrong-size");
  std::string text =
      fmt::format("{}: it is {} x {} and should be {} x {}. ", cause->seen, width, height,
                  std::int64_t{verdict.width} * scale, std::int64_t{verdict.height} * scale);
  const int fit = width / verdict.width;
  if (fit * verdict.width == width && std::int64_t{fit} * verdict.height == height) {
    text += fmt::format("It would fit with scale={}.", fit);
  } else if (width == std::int64_t{verdict.height} * scale &&
             height == std::int64_t{verdict.width} * scale) {
    text += "The width and the height have changed places.";
  } else {
    text += fmt::format("No scale would make it fit. {}", cause->advice);
  }
  return {{cause, cause->forms.data()}, 1, text, {}};
}

std::string summarize(const Verdict& verdict, const Image& answer) {
  const PixelCounts& pixels = verdict.pixels;
  if (verdict.exact) return "The picture is identical to the reference.";
  if (pixels.wrong() == 0) {
    if (pixels.excused == 0) return "Every pixel is right.";
    return fmt::format("Every pixel is right; {} only as rounding allows.",
                       counted(pixels.excused, "differs", "differ"));
  }
  std::vector<std::string> kinds;
  if (pixels.missing > 0) kinds.push_back(fmt::format("{} missing", pixels.missing));
  if (pixels.extra > 0) kinds.push_back(fmt::format("{} extra", pixels.extra));
  if (pixels.wrong_color > 0)
    kinds.push_back(fmt::format("{} in the wrong colour", pixels.wrong_color));
  std::string text = fmt::format("{} of {} {} wrong: {}.", pixels.wrong(),
                                 counted(pixels.painted, "painted pixel", "painted pixels"),
                                 pixels.wrong() == 1 ? "is" : "are", fmt::join(kinds, ", "));
  if (verdict.pass) return text + " That is few enough to pass.";
  return verdict.diagnosis.empty() ? text + describe_difference(verdict, answer) : text;
}

}  // namespace pgon
