#include "engine/judge/compare/matcher.h"

#include <bit>
#include <cmath>
#include <random>

namespace pgon {
namespace {

using namespace four;

// The colour that leads a scattered sample by eight standard deviations, if one does. Chance gives
// such a lead to another than the most common colour less than once in 10^14 pictures.
std::optional<Pixel> clear_leader(std::span<const Pixel> pixels) {
  constexpr std::size_t kSample = 4096;
  if (pixels.size() < 16 * kSample) return std::nullopt;
  std::mt19937_64 random;
  std::vector<Pixel> sample(kSample);
  for (Pixel& pixel : sample) pixel = pixels[random() % pixels.size()];
  std::ranges::sort(sample);
  std::vector<std::pair<double, Pixel>> counts{{0, 0}};
  for (auto begin = sample.begin(), end = begin; begin != sample.end(); begin = end) {
    end = std::upper_bound(begin, sample.end(), *begin);
    counts.emplace_back(end - begin, *begin);
  }
  std::ranges::partial_sort(counts, counts.begin() + 2, std::greater());
  const auto [first, second] = std::pair(counts[0].first, counts[1].first);
  if (first - second < 8 * std::sqrt(first + second)) return std::nullopt;
  return counts[0].second;
}

// Counts by runs, since pictures are mostly made of them.
template <class Visit>
void for_each_run(std::span<const Pixel> pixels, const Visit& visit) {
  for (std::size_t begin = 0, end = 0; begin < pixels.size(); begin = end) {
    const Pixel pixel = pixels[begin];
    while (end + kLanes <= pixels.size()) {
      if (any(load(&pixels[end]) ^ std::int32_t(pixel))) break;
      end += kLanes;
    }
    while (end < pixels.size() && pixels[end] == pixel) ++end;
    visit(pixel, std::uint32_t(end - begin));
  }
}

}  // namespace

// Counts into hash buckets first. A bucket bounds the count of each of its colours, so only the
// fullest few need a count by colour.
Pixel most_common(std::span<const Pixel> pixels) {
  if (const std::optional<Pixel> leader = clear_leader(pixels)) return *leader;
  const int bits = std::clamp(int(std::bit_width(pixels.size())), 4, 16);
  const auto bucket_of = [bits](Pixel pixel) { return pixel * 0x9e3779b1U >> (32 - bits); };
  struct Bucket {
    std::uint32_t count = 0;
    Pixel last = 0;
    bool mixed = false;
  };
  std::vector<Bucket> buckets(std::size_t{1} << bits);
  for_each_run(pixels, [&](Pixel pixel, std::uint32_t length) {
    Bucket& bucket = buckets[bucket_of(pixel)];
    bucket = {bucket.count + length, pixel,
              bucket.mixed || (bucket.count > 0 && bucket.last != pixel)};
  });
  const Bucket fullest = std::ranges::max(buckets, {}, &Bucket::count);
  if (!fullest.mixed) return fullest.last;

  std::uint32_t best_count = 0;
  Pixel best = 0;
  const auto count_buckets_from = [&](std::uint32_t least) {
    std::vector<std::pair<Pixel, std::uint32_t>> runs;
    for_each_run(pixels, [&](Pixel pixel, std::uint32_t length) {
      if (buckets[bucket_of(pixel)].count >= least) runs.emplace_back(pixel, length);
    });
    std::ranges::sort(runs);
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      count = (i > 0 && runs[i].first == runs[i - 1].first ? count : 0) + runs[i].second;
      if (count > best_count) std::tie(best_count, best) = std::pair(count, runs[i].first);
    }
  };
  count_buckets_from(fullest.count);
  const auto rivals =
      std::ranges::count_if(buckets, [&](const Bucket& b) { return b.count > best_count; });
  if (rivals > 1) count_buckets_from(best_count + 1);
  return best;
}

bool Matcher::shows_between(Pixel low, Pixel high, Pixel actual) const {
  if (coverage_only) return shows(canonical(low), actual) || shows(canonical(high), actual);
  if (channel_of(low, 3) == 0 && actual == 0) return true;
  for (int i = 0; i < 4; ++i) {
    const int level = channel_of(actual, i);
    if (level < channel_of(low, i) - tolerance || level > channel_of(high, i) + tolerance) {
      return false;
    }
  }
  return true;
}

std::int64_t Matcher::compare(std::span<const Pixel> expected, std::span<const Pixel> actual,
                              std::vector<int>& differing) const {
  differing.clear();
  const int width = int(expected.size());
  const Lanes backdrop = all(background);
  Lanes painted{};
  int x = 0;
  for (; x + kLanes <= width; x += kLanes) {
    // Most pixels are identical, which is quicker to see for many at once.
    for (constexpr int kBlock = 4 * kLanes; x % kBlock == 0 && x + kBlock + kLanes <= width;
         x += kBlock) {
      Lanes changed{};
      Lanes unpainted{};
#pragma GCC unroll 4
      for (int i = x; i < x + kBlock; i += kLanes) {
        changed |= load(&expected[i]) ^ load(&actual[i]);
        unpainted -= load(&expected[i]) == backdrop;
      }
      if (any(changed)) break;
      painted += 4 - unpainted;
    }
    const Lanes want = load(&expected[x]);
    const Lanes have = load(&actual[x]);
    painted -= (want != backdrop) | is_drawn(have);
    const Lanes wrong = differs(want, have);
    if (!any(wrong)) continue;
    for (int lane = 0; lane < kLanes; ++lane) {
      if (wrong[lane] != 0) differing.push_back(x + lane);
    }
  }
  std::int64_t count = sum(painted);
  for (; x < width; ++x) {
    if (is_painted(expected[x], actual[x])) ++count;
    if (!shows(expected[x], actual[x])) differing.push_back(x);
  }
  return count;
}

}  // namespace pgon
