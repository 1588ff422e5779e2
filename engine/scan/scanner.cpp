#include "engine/scan/scanner.h"

#include <algorithm>
#include <bit>

#include "engine/scan/stencil.h"

namespace pgon {
namespace {

// How far x lies right of a crossing, in grid units, to the full precision of a double.
double distance_past(const Fraction& crossing, Fixed x) {
  return double(Int128{x} * crossing.denominator - crossing.numerator) /
         double(crossing.denominator);
}

}  // namespace

Scanner::Scanner(const DisplayList& list, Interval channels, SpanTarget& target, const Job& job)
    : list_(list),
      job_(job),
      target_(target),
      shader_(list, channels),
      scan_triangle_(triangle_scan_for(channels)),
      set_up_stamps_(target.takes_stamps() ? stamp_set_up_for(channels) : nullptr),
      queue_(target, channels) {}

Scanner::~Scanner() = default;

bool Scanner::begin_plotting() {
  const InkPlane plane = target_.ink_plane();
  if (plane.pixels == nullptr) return false;
  queue_.flush();
  if (!plotter_) plotter_ = std::make_unique_for_overwrite<Plotter>();
  plotter_->begin(plane, list_.width);
  return plotting_ = true;
}

void Scanner::paint_stamps() {
  int first = 0;
  for (std::uint32_t bits = set_up_stamps_(list_, shader_, stamps_); bits != 0; bits &= bits - 1) {
    const int useless = std::countr_zero(bits);
    target_.paint_stamps(stamps_, {first, useless});
    const Interval rows{stamps_.y[useless], stamps_.y[useless] + stamps_.height[useless]};
    scan_area({list_, *stamps_.item[useless], rows}, stamps_.ink[useless]);
    queue_.flush();
    first = useless + 1;
  }
  target_.paint_stamps(stamps_, {first, stamps_.size});
  stamps_.size = 0;
}

void Scanner::scan_other(const Outline& outline, std::uint32_t ink) {
  if (!Stencil::masks(outline, shader_)) return scan_whole(outline, ink);
  if (!stencil_) {
    stencil_ = std::make_unique<Stencil>(outline.list, shader_.channels(), target_, queue_, job_);
  }
  stencil_->scan(outline, ink);
}

void Scanner::scan_whole(const Outline& outline, std::uint32_t ink) {
  const Item& item = outline.item;
  if (item.kind == ItemKind::polygon) return scan_area(outline, ink);
  const Varyings constant = shader_.at(item, outline.list.corners[item.first_corner].vertex(), 0);
  if (item.kind == ItemKind::line) {
    lines_.scan(outline, shader_, {ink, constant}, queue_, job_);
  } else if (item.kind == ItemKind::seed_fill) {
    const auto [begin, end] = item.bounds.columns;
    for (int y = outline.rows.begin; y < outline.rows.end; ++y) {
      queue_.push({y, begin, end}, ink, constant);
    }
  } else {
    SpanBatch& batch = queue_.with_room_for(2 * outline.rows.size());
    const int first = batch.size;
    scan_ellipse_(outline, ink, batch);
    queue_.set_constant(first, constant);
  }
}

void Scanner::scan_polygon(const Outline& outline, std::uint32_t ink) {
  if (!shader_.varies(outline.item)) return scan_constant(outline, ink);
  if (is_quad(outline.list, outline.item) &&
      scan_quad_(outline, shader_, ink, queue_.with_room_for(outline.rows.size()))) {
    return;
  }
  scan_varying(outline, ink);
}

void Scanner::scan_constant(const Outline& outline, std::uint32_t ink) {
  const Item& item = outline.item;
  // Parity costs a word for each 64 pixels of the bounds, which a few long edges do not repay.
  const bool by_parity = item.fill_rule == FillRule::even_odd &&
                         item.bounds.columns.size() <= std::int64_t{128} * item.corner_count;
  if (by_parity && !item.shaded && target_.takes_parity()) {
    queue_.flush();
    target_.paint_parity(parity_.sweep(outline, job_, target_.parity_alignment()), ink, item.color);
    return;
  }
  const Varyings constant = shader_.at(item, outline.list.corners[item.first_corner].vertex(), 0);
  const auto push = [&](Span span) { queue_.push(span, ink, constant); };
  if (by_parity) {
    for_each_span(parity_.sweep(outline, job_), push);
  } else {
    table_.start(outline, ActiveEdgeTable::Order::by_column, job_);
    while (table_.advance()) table_.for_each_span(push);
  }
}

void Scanner::scan_varying(const Outline& outline, std::uint32_t ink) {
  table_.start(outline, ActiveEdgeTable::Order::exact, job_);
  const double weight_scale = shader_.weight_scale(outline.item);
  ramps_.clear();
  for (const ActiveEdgeTable::Entry& entry : table_.entries()) {
    EdgeRamp ramp{shader_.at(outline.item, entry.top, weight_scale),
                  shader_.at(outline.item, entry.bottom, weight_scale)};
    for (int channel = 0; channel < kChannels; ++channel) ramp.change[channel] -= ramp.top[channel];
    ramps_.push_back(ramp);
  }
  while (table_.advance()) {
    table_.for_each_inside(
        [&](std::size_t right, Span span) { push_between(right, span, outline, ink); });
  }
}

// Interpolates along two neighbouring edges to the row, then along the row between them.
void Scanner::push_between(std::size_t right_crossing, Span span, const Outline& outline,
                           std::uint32_t ink) {
  const std::uint32_t left_index = table_.active()[right_crossing - 1].entry;
  const std::uint32_t right_index = table_.active()[right_crossing].entry;
  const ActiveEdgeTable::Entry& left = table_.entries()[left_index];
  const ActiveEdgeTable::Entry& right = table_.entries()[right_index];

  const Fixed x = outline.list.sampling.sample(span.begin, span.y).x;
  double offset = double(x) - table_.rough_x(left);
  double width = table_.rough_x(right) - table_.rough_x(left);
  if (width < 0x1p25 * ActiveEdgeTable::kRoughError) {
    offset = distance_past(table_.exact_x(left), x);
    width = offset - distance_past(table_.exact_x(right), x);
  }
  const double share = std::clamp(offset / width, 0.0, 1.0);
  // A single pixel needs no step, and in a sliver the step could overflow a float.
  const double share_per_pixel = span.end - span.begin > 1 ? kGrid / width : 0;

  const EdgeRamp& left_ramp = ramps_[left_index];
  const EdgeRamp& right_ramp = ramps_[right_index];
  const double left_progress = table_.progress(left);
  const double right_progress = table_.progress(right);
  Varyings start;
  Varyings step;
  for (int channel = 0; channel < kChannels; ++channel) {
    const double from = left_ramp.top[channel] + left_progress * left_ramp.change[channel];
    const double to = right_ramp.top[channel] + right_progress * right_ramp.change[channel];
    start[channel] = from + share * (to - from);
    step[channel] = share_per_pixel * (to - from);
  }
  queue_.push_ramp(span, ink, start, step);
}

}  // namespace pgon
