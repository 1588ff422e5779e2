#include "engine/render/draw_order.h"

#include <algorithm>
#include <bit>

#include "engine/scan/varyings.h"

namespace pgon {
namespace {

bool is_level(const Item& item) {
  return !item.sloped && !item.bounds.empty();
}

std::uint32_t first_vertex(const DisplayList& list, const Item& item) {
  return list.corners[item.first_corner].vertex();
}

// Whether two level items have different depths that narrow to the same float. A hash table of
// vertices by narrowed depth answers in a tenth of the time that sorting takes.
bool depths_collide(const DisplayList& list) {
  constexpr std::uint32_t kFree = ~0U;
  const auto count = std::size_t(std::ranges::count_if(list.items, is_level));
  if (count < 2) return false;
  const Shader shader(list, {});
  const auto narrowed = [&](std::uint32_t vertex) { return float(shader.depth_of(vertex)) + 0.0F; };
  const int bits = std::bit_width(count) + 1;
  std::vector<std::uint32_t> table(std::size_t{1} << bits, kFree);
  for (const Item& item : list.items) {
    if (!is_level(item)) continue;
    const std::uint32_t vertex = first_vertex(list, item);
    const float key = narrowed(vertex);
    std::size_t slot = std::bit_cast<std::uint32_t>(key) * 0x9e3779b97f4a7c15U >> (64 - bits);
    while (table[slot] != kFree && narrowed(table[slot]) != key) {
      slot = (slot + 1) & (table.size() - 1);
    }
    if (table[slot] != kFree && list.z[table[slot]] != list.z[vertex]) return true;
    table[slot] = vertex;
  }
  return false;
}

}  // namespace

std::vector<std::uint32_t> depth_test_order(const DisplayList& list) {
  if (!list.level || list.z_min == list.z_max || !depths_collide(list)) return {};
  std::vector<std::pair<double, std::uint32_t>> level;
  for (std::uint32_t index = 0; index < list.items.size(); ++index) {
    const Item& item = list.items[index];
    if (is_level(item)) level.emplace_back(list.z[first_vertex(list, item)], index);
  }
  std::ranges::sort(level);
  std::vector<std::uint32_t> order(list.items.size());
  auto nearest = level.begin();
  for (std::uint32_t index = 0; index < order.size(); ++index) {
    order[index] = is_level(list.items[index]) ? nearest++->second : index;
  }
  return order;
}

}  // namespace pgon
