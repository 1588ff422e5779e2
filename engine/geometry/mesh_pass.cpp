#include "engine/geometry/mesh_pass.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "engine/core/chunks.h"
#include "engine/geometry/culling.h"
#include "engine/geometry/projection.h"
#include "engine/scene/prefetch.h"

namespace pgon {
namespace {

using Rate = FigureShader::Rate;

// A mesh's faces use its points in any order, so those are fetched this many corners early.
constexpr std::size_t kAhead = 48;

enum class Fate : std::uint8_t {
  front,
  back,
  dropped,
  plain,  // the plain pipeline clips it, or says what is wrong with it
};

struct Chunk {
  std::uint32_t first_corner = 0;  // of the figure
  // How many of each its faces make; later, where they start.
  std::uint32_t items = 0;
  std::uint32_t corners = 0;
  std::uint32_t vertices = 0;
  bool has_back = false;
  bool has_plain = false;
  std::vector<Item> plain_items;
};

class MeshRun {
 public:
  MeshRun(const MeshPass& pass, ListBuilder& builder, const Job& job)
      : pass_(pass),
        figure_(pass.world),
        rate_(pass.shader.rate()),
        unseen_(pass.unseen == Unseen::all_kept ? Fate::plain : Fate::dropped),
        builder_(builder),
        job_(job),
        point_count_(std::uint32_t(figure_.points.size())) {
    job.reserve(std::int64_t(point_count_ + figure_.sizes.size()));
    outcodes_.resize(point_count_);
    fates_.resize(figure_.sizes.size());
    chunks_.resize(chunk_count(fates_.size()));
  }

  void run() {
    project();
    sort_faces();
    if (rate_ == Rate::point) shade_points();
    draw_plain_faces();
    write_faces();
  }

 private:
  // Calls `visit(face number, corners)` for the faces of one chunk.
  template <class Visit>
  void for_each_face(Range faces, Visit&& visit) {
    std::uint32_t corner = chunk_of(faces).first_corner;
    for (std::uint32_t face = faces.first; face < faces.end(); ++face) {
      const std::uint32_t size = figure_.sizes[face];
      visit(face, Range{corner, size});
      corner += size;
    }
  }
  Chunk& chunk_of(Range faces) { return chunks_[faces.first / kChunk]; }

  VertexPlanes planes() const {
    const Matrix& matrix = pass_.view.to_screen;
    const bool colors = rate_ == Rate::point || rate_ == Rate::corner;
    const bool divides =
        !figure_.points.w.empty() || Vec3{matrix[12], matrix[13], matrix[14]} != Vec3{};
    return {pass_.view.volume || !figure_.points.z.empty(), colors && divides, colors};
  }

  void project() {
    front_ = back_ = builder_.add_vertices(point_count_, planes());
    const VertexBlock block = builder_.vertices_from(front_);
    std::atomic<bool> all_inside = true;
    for_each_chunk(job_, point_count_, [&](Range points) {
      project_points(figure_.points, points, pass_.view, block, outcodes_.data());
      for (std::uint32_t i = points.first; i < points.end(); ++i) {
        if (outcodes_[i] != 0 && !project_point(i, block)) {
          all_inside.store(false, std::memory_order_relaxed);
        }
      }
    });
    all_inside_ = all_inside;
    if (!all_inside_) fill_unused(block);
  }

  bool project_point(std::uint32_t point, const VertexBlock& block) {
    const View& view = pass_.view;
    const Vec4 at = view.to_screen * figure_.points[point];
    if (!is_computable(at, view)) return false;
    const unsigned code = view.volume ? view.volume->outcode(at) : 0;
    if (code != 0) {
      outcodes_[point] = std::uint8_t(code);
      return false;
    }
    if (!project_into(at, view, builder_, block, point)) return false;
    outcodes_[point] = 0;
    return true;
  }

  // No face uses the vertices of points outside, but they must not widen the range of depths.
  void fill_unused(const VertexBlock& block) {
    const auto inside = std::uint32_t(std::ranges::find(outcodes_, 0) - outcodes_.begin());
    none_inside_ = inside == point_count_;
    if (none_inside_) return builder_.remove_vertices_from(front_);
    for (std::uint32_t point = 0; point < point_count_; ++point) {
      if (outcodes_[point] != 0) block.copy_place(inside, block, point);
    }
  }

  Fate fate_of(Range face, const FixedPoint* positions) const {
    if (face.count < 3) return Fate::plain;
    const auto point = [&](std::uint32_t i) { return figure_.corners[face.first + i]; };
    if (!all_inside_) {
      unsigned any = 0;
      unsigned every = ~unsigned{kUnprojected};
      for (std::uint32_t i = 0; i < face.count; ++i) {
        any |= outcodes_[point(i)];
        every &= outcodes_[point(i)];
      }
      if (any != 0) return every != 0 ? unseen_ : Fate::plain;
    }
    if (pass_.cull == Cull::none && !pass_.shader.is_two_sided()) return Fate::front;
    const bool back = is_back(
        doubled_area(face.count, [&](std::uint32_t i) { return positions[point(i)]; }), pass_.view);
    return is_culled(back, pass_.cull) ? unseen_ : back ? Fate::back : Fate::front;
  }

  void sort_faces() {
    for (std::size_t i = 1; i < chunks_.size(); ++i) {
      const auto sizes = figure_.sizes.subspan((i - 1) * kChunk, kChunk);
      chunks_[i].first_corner =
          std::reduce(sizes.begin(), sizes.end(), chunks_[i - 1].first_corner);
    }
    const FixedPoint* const positions = builder_.vertices_from(front_).positions;
    for_each_chunk(job_, fates_.size(), [&](Range faces) { sort_chunk(faces, positions); });
  }

  [[gnu::flatten]] void sort_chunk(Range faces, const FixedPoint* positions) {
    Chunk& chunk = chunk_of(faces);
    std::uint32_t items = 0;
    std::uint32_t vertices = 0;
    unsigned met = 0;  // a bit for each fate
    for_each_face(faces, [&](std::uint32_t face, Range corners) {
      if (corners.first + kAhead + 3 <= figure_.corners.size() && !none_inside_) {
#pragma GCC unroll 3
        for (const std::uint32_t point :
             figure_.corners.subspan(corners.first + kAhead).first<3>()) {
          __builtin_prefetch(positions + point);
        }
      }
      const Fate fate = fates_[face] = fate_of(corners, positions);
      items += fate <= Fate::back ? 1 : 0;
      vertices += fate <= Fate::back ? corners.count : 0;
      met |= 1U << int(fate);
    });
    chunk.items = items;
    chunk.vertices = vertices;
    chunk.corners = vertices + items;
    chunk.has_back = (met >> int(Fate::back) & 1) != 0;
    chunk.has_plain = (met >> int(Fate::plain) & 1) != 0;
  }

  // Back faces that are lit on their own side get a second set of vertices.
  void shade_points() {
    if (none_inside_) return;
    if (pass_.shader.is_two_sided() && std::ranges::any_of(chunks_, &Chunk::has_back)) {
      back_ = builder_.add_vertices(point_count_, planes());
    }
    const VertexBlock front = builder_.vertices_from(front_);
    const VertexBlock back = builder_.vertices_from(back_);
    for_each_chunk(job_, point_count_, [&](Range points) {
      pass_.shader.shade_points(points, false, front.colors + points.first);
      if (back_ == front_) return;
      pass_.shader.shade_points(points, true, back.colors + points.first);
      for (std::uint32_t i = points.first; i < points.end(); ++i) {
        front.copy_place(i, back, i);
      }
    });
  }

  // Their items wait in the chunks, to take their places among the others.
  void draw_plain_faces() {
    for (std::uint32_t first = 0; first < fates_.size(); first += kChunk) {
      const Range faces{first, std::min(kChunk, std::uint32_t(fates_.size()) - first)};
      Chunk& chunk = chunk_of(faces);
      if (!chunk.has_plain) continue;
      job_.check();
      for_each_face(faces, [&](std::uint32_t face, Range corners) {
        if (fates_[face] != Fate::plain) return;
        const std::size_t before = builder_.list().items.size();
        pass_.draw_face(corners);
        if (builder_.list().items.size() == before) {
          fates_[face] = Fate::dropped;
        } else {
          chunk.plain_items.push_back(builder_.take_last_item());
        }
      });
      job_.reserve(std::int64_t(chunk.plain_items.capacity() * sizeof(Item)));
      chunk.items += std::uint32_t(chunk.plain_items.size());
    }
  }

  void write_faces() {
    Chunk total;
    for (Chunk& chunk : chunks_) {
      for (const auto count : {&Chunk::items, &Chunk::corners, &Chunk::vertices}) {
        chunk.*count = std::exchange(total.*count, total.*count + chunk.*count);
      }
    }
    if (rate_ == Rate::corner) own_ = builder_.add_vertices(total.vertices, planes());
    const ItemBlock block = builder_.add_items(total.items, total.corners);
    for_each_chunk(job_, fates_.size(), [&](Range faces) { write_chunk(faces, block); });
  }

  // Faces go in runs short enough to stay in the nearest cache.
  void write_chunk(Range faces, const ItemBlock& block) {
    Chunk next = std::move(chunk_of(faces));
    const Item* plain = next.plain_items.data();
    std::array<Range, LightQueue::kCapacity> run;
    std::array<bool, LightQueue::kCapacity> backs;
    std::size_t size = 0;
    const auto flush = [&] {
      write_run({run.data(), std::exchange(size, 0)}, backs.data(), block, next);
    };
    for_each_face(faces, [&](std::uint32_t face, Range corners) {
      const Fate fate = fates_[face];
      if (fate == Fate::plain) {
        flush();
        block.items[next.items++] = *plain++;
      }
      run[size] = corners;
      backs[size] = fate == Fate::back;
      size += fate <= Fate::back ? 1 : 0;
      if (size == run.size()) flush();
    });
    flush();
  }

  void write_run(std::span<const Range> faces, const bool* backs, const ItemBlock& block,
                 Chunk& next) const {
    std::array<Color, LightQueue::kCapacity> colors;
    if (rate_ == Rate::face) pass_.shader.shade_faces(faces, colors.data());
    const Color* const own_colors = rate_ == Rate::face ? colors.data() : nullptr;
    if (rate_ == Rate::corner) {
      std::uint32_t own = own_ + next.vertices;
      next.vertices += write_own_vertices(faces, own);
      return write_items(faces, own_colors, block, next,
                         [&](std::size_t /*face*/, std::uint32_t /*corner*/) { return own++; });
    }
    const std::uint32_t* const points = figure_.corners.data();
    const std::array bases{front_, back_};
    write_items(faces, own_colors, block, next, [=](std::size_t face, std::uint32_t corner) {
      return bases[backs[face] ? 1 : 0] + points[corner];
    });
  }

  // `colors` is null or has one for each face.
  template <class VertexAt>
  void write_items(std::span<const Range> faces, const Color* colors, const ItemBlock block,
                   Chunk& next, VertexAt vertex_at) const {
    const DisplayList& list = builder_.list();
    Describer describer(list, pass_.style.kind);
    const ItemStyle style = pass_.style;
    Item* item = block.items + next.items;
    Corner* outline = block.corners + next.corners;
    for (std::size_t face = 0; face < faces.size(); ++face, ++item) {
      // The list's memory is cold.
      __builtin_prefetch(item + 32, 1);
      __builtin_prefetch(outline + 128, 1);
      const auto [first, count] = faces[face];
#pragma GCC unroll 3
      for (std::uint32_t i = 0; i < 3; ++i) outline[i] = {vertex_at(face, first + i), false};
      for (std::uint32_t i = 3; i < count; ++i) outline[i] = {vertex_at(face, first + i), false};
      outline[count] = {outline[0].vertex(), true};
#pragma GCC unroll 3
      for (std::uint32_t i = 0; i < 3; ++i) prefetch_vertex(list, outline[i].vertex());
      ListBuilder::start_item(style, *item);
      item->first_corner = block.first_corner + std::uint32_t(outline - block.corners);
      item->corner_count = count + 1;
      if (colors != nullptr) item->color = colors[face];
      outline += count + 1;
    }
    // By now their vertices have arrived.
    const Corner* const corners = block.corners - block.first_corner;
    for (Item& written : std::span(block.items + next.items, faces.size())) {
      describer.describe(written, {corners + written.first_corner, written.corner_count});
    }
    next.items += std::uint32_t(faces.size());
    next.corners = std::uint32_t(outline - block.corners);
    builder_.add_summary(describer.summary());
  }

  // Returns how many. At this rate no colour depends on a face's winding.
  std::uint32_t write_own_vertices(std::span<const Range> faces, std::uint32_t first) const {
    const VertexBlock shared = builder_.vertices_from(front_);
    const VertexBlock own = builder_.vertices_from(first);
    pass_.shader.shade_corners(faces, false, own.colors);
    std::uint32_t count = 0;
    for (const Range face : faces) {
      for (std::uint32_t k = 0; k < face.count; ++k) {
        shared.copy_place(figure_.point_at(face.first + k), own, count++);
      }
    }
    return count;
  }

  const MeshPass& pass_;
  const Figure& figure_;
  Rate rate_;
  Fate unseen_;  // of a face that is culled or out of view
  ListBuilder& builder_;
  const Job& job_;
  std::uint32_t point_count_;
  Buffer<std::uint8_t> outcodes_;
  Buffer<Fate> fates_;
  std::vector<Chunk> chunks_;
  bool all_inside_ = true;
  bool none_inside_ = false;
  // The first vertex of the points as front faces use them, as back faces do, and of the corners.
  std::uint32_t front_ = 0;
  std::uint32_t back_ = 0;
  std::uint32_t own_ = 0;
};

}  // namespace

void MeshPass::run(ListBuilder& builder, const Job& job) const {
  MeshRun(*this, builder, job).run();
}

}  // namespace pgon
