#include "engine/judge/audit.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/judge/nearness.h"
#include "engine/judge/probe_crossings.h"
#include "engine/render/row_scan.h"
#include "engine/scene/prefetch.h"

namespace pgon {
namespace {

constexpr double kRoundingError = 1e-7;  // in pixels, of an ellipse's width
constexpr int kRowsPerTask = 16;
constexpr std::int64_t kBreachBytes = 64;

// Audits a row at a time. One serves one thread.
class RowAuditor {
 public:
  RowAuditor(const Probe& probe, AuditReport& report, const Job& job)
      : probe_(probe),
        list_(probe.list()),
        report_(report),
        job_(job),
        pixels_(list_.width),
        scan_(list_, job) {}

  // The claims are of this row, inside the canvas, sorted by shape and x, and do not overlap within
  // a shape.
  void audit(int y, std::span<const Claim> claims) {
    y_ = y;
    for (PixelClaims& pixel : pixels_) pixel.clear();
    all_.clear();
    count_unclaimed(claims);
    probe_.items_near(y, items_);
    std::ranges::stable_sort(items_, {}, [&](std::uint32_t item) { return shape_of(item); });
    std::span<const std::uint32_t> items = items_;
    for (std::span<const Claim> rest = claims; !items.empty() || !rest.empty();) {
      const std::uint32_t shape =
          std::min(items.empty() ? ~0U : shape_of(items[0]), rest.empty() ? ~0U : rest[0].shape);
      prefetch_ahead(list_, items, 0);
      std::size_t count = 0;
      while (count < items.size() && shape_of(items[count]) == shape) ++count;
      cover(items.first(count));
      if (may_have_gap(items.first(count))) all_.add(own_);
      add_items(items.first(count), false);  // what they may paint
      for (; !rest.empty() && rest[0].shape == shape; rest = rest.subspan(1)) {
        weigh(rest[0], items.first(count));
      }
      items = items.subspan(count);
    }
    all_.settle();
    report_claimed(claims);
    report_gaps();
  }

 private:
  struct Partial {
    std::uint32_t shape;
    ProbeSet probes;
    bool stray;
  };
  // The shapes that a pixel was given to.
  struct PixelClaims {
    int full = 0;  // those that cover all its probes
    std::vector<Partial> partial;

    void clear() {
      full = 0;
      partial.clear();
    }
  };

  std::uint32_t shape_of(std::uint32_t item) const { return list_.items[item].shape; }

  void count_unclaimed(std::span<const Claim> claims) {
    unclaimed_.assign(list_.width + 2, 0);
    for (const Claim& claim : claims) {
      ++unclaimed_[claim.span.begin + 1];
      --unclaimed_[claim.span.end + 1];
    }
    std::partial_sum(unclaimed_.begin(), unclaimed_.end(), unclaimed_.begin());
    for (int x = 0; x < list_.width; ++x) {
      unclaimed_[x + 1] = unclaimed_[x] + (unclaimed_[x + 1] == 0 ? 1 : 0);
    }
  }

  bool may_have_gap(std::span<const std::uint32_t> items) const {
    return std::ranges::any_of(items, [&](std::uint32_t item) {
      const Interval columns = probe_.reach(item).columns;
      return unclaimed_[columns.end] > unclaimed_[columns.begin];
    });
  }

  bool is_solid(const Item& item) const {
    return (item.kind == ItemKind::polygon || item.kind == ItemKind::ellipse) &&
           list_.pattern_of(item) == nullptr;
  }

  int clamped_probe(Fixed probe) const {
    return int(std::clamp<Fixed>(probe, 0, Fixed{list_.width} * kProbes));
  }

  void add_polygon(std::uint32_t index) {
    probe_.sides_near(index, y_, sides_);
    crossings_.cut(list_, sides_, y_);
    crossings_.add_insides(list_.items[index].fill_rule, own_);
  }

  void add_ellipse(const Oval& oval) {
    const double nudge = list_.sampling.x_tie != 0 ? kRoundingError : -kRoundingError;
    const auto probe_past = [&](double x) {
      return clamped_probe(Fixed(std::ceil((x + nudge) * kProbes)));
    };
    for (int line = 0; line < kProbes && oval.y_radius > 0; ++line) {
      const double height = y_ + double(line) / kProbes - oval.y;
      const std::optional<double> half = oval.half_width(std::abs(height));
      if (!half) continue;
      // At the top and at the bottom, the tie is one of y.
      const bool owns_tip = *half == 0 && (height < 0) == (list_.sampling.y_tie == 0);
      const double width = owns_tip ? 2 * kRoundingError : *half;
      own_.add(line, {probe_past(oval.x - width), probe_past(oval.x + width)});
    }
  }

  // Lines and seed fills have no area of their own, so they cover the engine's pixels and those
  // beside them.
  void add_surroundings(const Item& item) {
    for (const int y : {y_ - 1, y_, y_ + 1}) {
      for (const ScannedRun& run : scan_.runs_of(item, y)) {
        const Interval probes{(run.columns.begin - 1) * kProbes, (run.columns.end + 1) * kProbes};
        for (int line = 0; line < kProbes; ++line) {
          own_.add(line, {clamped_probe(probes.begin), clamped_probe(probes.end)});
        }
      }
    }
  }

  void add_items(std::span<const std::uint32_t> items, bool solid) {
    for (const std::uint32_t index : items) {
      const Item& item = list_.items[index];
      if (is_solid(item) != solid) continue;
      job_.check_at(++work_);
      if (item.kind == ItemKind::polygon) {
        add_polygon(index);
      } else if (item.kind == ItemKind::ellipse) {
        add_ellipse({list_, item});
      } else {
        add_surroundings(item);
      }
    }
    own_.settle();
  }

  // Sets `own_` to what the items must paint.
  void cover(std::span<const std::uint32_t> items) {
    own_.clear();
    add_items(items, true);
  }

  bool outline_touches(std::span<const std::uint32_t> items, int x) {
    const FixedPoint center{x * kGrid + kGrid / 2, y_ * kGrid + kGrid / 2};
    return std::ranges::any_of(items, [&](std::uint32_t index) {
      if (!probe_.reach(index).columns.contains(x)) return false;
      if (list_.items[index].kind == ItemKind::ellipse) {
        const Oval oval(list_, list_.items[index]);
        const auto half = oval.half_width(std::max(std::abs(y_ + 0.5 - oval.y) - 0.5, 0.0));
        return half && std::abs(x + 0.5 - oval.x) <= *half + 0.5 + kRoundingError;
      }
      probe_.sides_near(index, y_, sides_);
      return std::ranges::any_of(sides_, [&](Side side) {
        return cross_if_near(list_.vertices[side.from], list_.vertices[side.to], center, kGrid / 2)
            .has_value();
      });
    });
  }

  void weigh(const Claim& claim, std::span<const std::uint32_t> items) {
    for (int x = claim.span.begin; x < claim.span.end;) {
      const Interval full = own_.next_full(x);
      for (; x < std::min(full.begin, claim.span.end); ++x) {
        job_.check_at(++work_);
        const ProbeSet probes = own_.probes_in(x);
        pixels_[x].partial.push_back(
            {claim.shape, probes, probes.none() && !outline_touches(items, x)});
      }
      for (; x < std::min(full.end, claim.span.end); ++x) ++pixels_[x].full;
    }
  }

  // Those that share no probe with some other shape that was given the pixel.
  std::vector<std::uint32_t> rivals(int x, std::span<const Claim> claims) {
    const std::vector<Partial>& partial = pixels_[x].partial;
    std::vector<std::uint32_t> shapes;
    if (partial.empty() || pixels_[x].full + partial.size() < 2) return shapes;
    ProbeSet common = partial[0].probes;
    for (const Partial& one : partial) common = common & one.probes;
    if (!common.none()) return shapes;
    if (std::ranges::any_of(partial, &ProbeSet::none, &Partial::probes)) {
      for (const Claim& claim : claims) {
        if (claim.span.begin <= x && x < claim.span.end) shapes.push_back(claim.shape);
      }
      return shapes;
    }
    for (const Partial& one : partial) {
      job_.check_at(++work_);
      const auto is_apart = [&](const Partial& other) {
        return (one.probes & other.probes).none();
      };
      if (std::ranges::any_of(partial, is_apart)) shapes.push_back(one.shape);
    }
    return shapes;
  }

  void report_claimed(std::span<const Claim> claims) {
    for (int x = 0; x < list_.width; ++x) {
      std::vector<std::uint32_t> shapes = rivals(x, claims);
      if (!shapes.empty()) report_.twice.push_back({x, y_, std::exchange(shapes, {})});
      for (const Partial& one : pixels_[x].partial) {
        if (one.stray) shapes.push_back(one.shape);
      }
      if (!shapes.empty()) report_.strays.push_back({x, y_, std::move(shapes)});
    }
  }

  void report_gaps() {
    const std::size_t first = report_.gaps.size();
    for (Interval full = all_.next_full(0); !full.empty(); full = all_.next_full(full.end)) {
      for (int x = full.begin; x < full.end; ++x) {
        if (pixels_[x].full == 0 && pixels_[x].partial.empty()) report_.gaps.push_back({x, y_, {}});
      }
    }
    const std::span<Breach> gaps = std::span(report_.gaps).subspan(first);
    for (const std::uint32_t& item : items_) {
      const Interval columns = probe_.reach(item).columns;
      auto gap = std::ranges::lower_bound(gaps, columns.begin, {}, &Breach::x);
      if (gap != gaps.end() && gap->x < columns.end) cover({&item, 1});
      for (; gap != gaps.end() && gap->x < columns.end; ++gap) {
        const bool listed = !gap->shapes.empty() && gap->shapes.back() == shape_of(item);
        if (!listed && !own_.probes_in(gap->x).none()) gap->shapes.push_back(shape_of(item));
      }
    }
  }

  const Probe& probe_;
  const DisplayList& list_;
  AuditReport& report_;
  const Job& job_;
  int y_ = 0;
  std::uint64_t work_ = 0;
  std::vector<PixelClaims> pixels_;
  std::vector<int> unclaimed_;   // for each column, how many before it were given to no shape
  Buffer<std::uint32_t> items_;  // near the row, by shape
  Buffer<Side> sides_;
  ProbeCrossings crossings_;
  RowScan scan_;
  Cover own_;
  Cover all_;  // whole in the pixels that were given to no shape
};

// Clipped to the canvas, and row by row.
class ClaimRows {
 public:
  ClaimRows(std::vector<Claim> claims, const DisplayList& list, const Job& job)
      : ends_(list.height + 2) {
    for (Claim& claim : claims) {
      claim.span = {claim.span.y, std::max(claim.span.begin, 0),
                    std::min(claim.span.end, list.width)};
    }
    std::erase_if(claims, [&](const Claim& claim) {
      return claim.span.y < 0 || claim.span.y >= list.height || claim.span.end <= claim.span.begin;
    });
    for (const Claim& claim : claims) ++ends_[claim.span.y + 2];
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    job.reserve(std::int64_t(claims.size() * sizeof(Claim)));
    claims_.resize(claims.size());
    for (const Claim& claim : claims) claims_[ends_[claim.span.y + 1]++] = claim;
  }

  // Sorted by shape and x, and joined within a shape. Each row may be taken once, by any thread.
  std::span<const Claim> take(int y) {
    const std::span row(claims_.data() + ends_[y], claims_.data() + ends_[y + 1]);
    const auto key = [](const Claim& claim) { return std::pair(claim.shape, claim.span.begin); };
    if (!std::ranges::is_sorted(row, {}, key)) std::ranges::sort(row, {}, key);
    std::size_t kept = 0;
    for (const Claim& claim : row) {
      Claim* const last = kept > 0 ? &row[kept - 1] : nullptr;
      if (last != nullptr && last->shape == claim.shape && claim.span.begin <= last->span.end) {
        last->span.end = std::max(last->span.end, claim.span.end);
      } else {
        row[kept++] = claim;
      }
    }
    return row.first(kept);
  }

 private:
  std::vector<std::size_t> ends_;  // row y has those from ends_[y] up to ends_[y + 1]
  Buffer<Claim> claims_;
};

constexpr std::array kLists{&AuditReport::twice, &AuditReport::gaps, &AuditReport::strays};

std::int64_t bytes_of(const AuditReport& report) {
  std::int64_t bytes = 0;
  for (const auto list : kLists) {
    for (const Breach& breach : report.*list) bytes += kBreachBytes + 8 * std::ssize(breach.shapes);
  }
  return bytes;
}

}  // namespace

AuditReport audit(const DisplayList& list, std::vector<Claim> claims, Job& job) {
  ClaimRows rows(std::move(claims), list, job);
  const Probe probe(list, 0, job);
  std::vector<AuditReport> parts(ceil_div(list.height, kRowsPerTask));
  std::atomic<std::int64_t> total = 0;
  job.parallel_for(int(parts.size()), [&](int part, int /*slot*/) {
    RowAuditor auditor(probe, parts[part], job);
    for (int y = part * kRowsPerTask; y < std::min((part + 1) * kRowsPerTask, list.height); ++y) {
      auditor.audit(y, rows.take(y));
    }
    const std::int64_t bytes = bytes_of(parts[part]);
    job.limits().check_reply((total += bytes) / 2);
    job.reserve(2 * bytes);
  });
  AuditReport report;
  for (AuditReport& part : parts) {
    for (const auto member : kLists)
      std::ranges::move(part.*member, std::back_inserter(report.*member));
  }
  return report;
}

}  // namespace pgon
