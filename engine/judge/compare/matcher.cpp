#include "engine/judge/compare/matcher.h"

#include <bit>
#include <cstring>

namespace pgon {
namespace {

// Four pixels, in the vectors that every 64-bit processor has.
constexpr int kLanes = 4;
using Bytes = std::uint8_t __attribute__((vector_size(16)));
using Lanes = std::int32_t __attribute__((vector_size(16)));
using Halves = std::uint64_t __attribute__((vector_size(16)));

Lanes load(const Pixel* pixels) {
  Lanes lanes;
  std::memcpy(&lanes, pixels, sizeof lanes);
  return lanes;
}

// -1 for each pixel with a channel more than `tolerance` apart.
Lanes apart(Lanes first, Lanes second, Bytes tolerance) {
  const auto a = std::bit_cast<Bytes>(first);
  const auto b = std::bit_cast<Bytes>(second);
  const Bytes gap = (a > b ? a : b) - (a > b ? b : a);
  return std::bit_cast<Lanes>(gap > tolerance) != 0;
}

// The colour of more than half of the pixels, if there is one (Boyer and Moore's vote).
std::optional<Pixel> majority(std::span<const Pixel> pixels) {
  // The vote is only a guess for the count to confirm, so a sample will do.
  const std::size_t stride = pixels.size() / 4096 | 1;
  Pixel leader = 0;
  int lead = 0;
  for (std::size_t i = 0; i < pixels.size(); i += stride) {
    if (lead == 0) leader = pixels[i];
    lead += pixels[i] == leader ? 1 : -1;
  }
  Lanes matches{};
  for (std::size_t i = 0; i + kLanes <= pixels.size(); i += kLanes) {
    matches -= load(&pixels[i]) == std::int32_t(leader);
  }
  const std::size_t count = std::size_t(matches[0]) + matches[1] + matches[2] + matches[3];
  return 2 * count > pixels.size() ? std::optional(leader) : std::nullopt;
}

// Counts by runs, since pictures are mostly made of them.
template <class Visit>
void for_each_run(std::span<const Pixel> pixels, const Visit& visit) {
  for (std::size_t begin = 0, end = 0; begin < pixels.size(); begin = end) {
    const Pixel pixel = pixels[begin];
    while (end + kLanes <= pixels.size()) {
      const auto other = std::bit_cast<Halves>(load(&pixels[end]) ^ std::int32_t(pixel));
      if ((other[0] | other[1]) != 0) break;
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
  if (const std::optional<Pixel> leader = majority(pixels)) return *leader;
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
  const Bytes limit = Bytes{} + std::uint8_t(tolerance);
  const Lanes backdrop = Lanes{} + std::int32_t(background);
  Lanes painted{};
  int x = 0;
  for (; x + kLanes <= width; x += kLanes) {
    const Lanes want = load(&expected[x]);
    const Lanes have = load(&actual[x]);
    const Lanes drawn = apart(have, backdrop, limit);
    painted -= (want != backdrop) | drawn;
    const Lanes differs =
        coverage_only ? apart(want, backdrop, limit) ^ drawn : apart(want, have, limit);
    const auto halves = std::bit_cast<Halves>(differs);
    if ((halves[0] | halves[1]) == 0) continue;
    for (int lane = 0; lane < kLanes; ++lane) {
      if (differs[lane] != 0) differing.push_back(x + lane);
    }
  }
  std::int64_t count = painted[0] + painted[1] + painted[2] + painted[3];
  for (; x < width; ++x) {
    if (is_painted(expected[x], actual[x])) ++count;
    if (!shows(expected[x], actual[x])) differing.push_back(x);
  }
  return count;
}

}  // namespace pgon
