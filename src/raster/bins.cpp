// Sorting triangles into tiles, and finding them again.
#include <algorithm>
#include <numeric>

#include "raster/batch.h"

namespace softshade {
namespace {

constexpr int mostTilesOfSmall = 16;

void forEachTile(TileRect rect, TileRect within, auto use) {
  for (int y = rect.top; y <= rect.bottom; ++y) {
    const int row = (y - within.top) * within.width() - within.left;
    for (int x = rect.left; x <= rect.right; ++x) use(row + x);
  }
}

/// Neighbours in a mesh mostly share their tiles, so they are handled as runs.
void forEachRun(std::span<const TileRect> rects, auto use) {
  const auto bits = [&](std::size_t i) { return std::bit_cast<std::uint32_t>(rects[i]); };
  for (std::size_t first = 0, end = 0; first < rects.size(); first = end) {
    while (end < rects.size() && bits(end) == bits(first)) ++end;
    use(rects[first], static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end - first));
  }
}

}  // namespace

void Chunk::clear() {
  large.clear();
  pieces.clear();
}

void Chunk::sortIntoTiles(std::span<const Entry> entries, std::span<const TileRect> rects) {
  struct Run {
    TileRect rect;
    std::uint32_t first, count;
  };
  Run runs[triangles];
  std::size_t runCount = 0;
  TileRect extent{UINT8_MAX, UINT8_MAX, 0, 0};
  forEachRun(rects, [&](TileRect rect, std::uint32_t first, std::uint32_t count) {
    if (rect.area() > mostTilesOfSmall) {
      for (const Entry entry : entries.subspan(first, count)) large.push_back({entry, rect});
      return;
    }
    runs[runCount++] = {rect, first, count};
    extent = {std::min(extent.left, rect.left), std::min(extent.top, rect.top),
              std::max(extent.right, rect.right), std::max(extent.bottom, rect.bottom)};
  });
  if (!pieces.empty()) std::ranges::sort(large, {}, &Large::entry);
  extent_ = extent;
  if (runCount == 0) return;

  // A counting sort. Counting two places ahead leaves each tile's start behind once it is filled.
  starts_.assign(extent.area() + 2, 0);
  for (const Run& run : std::span(runs, runCount)) {
    forEachTile(run.rect, extent, [&](int tile) { starts_[tile + 2] += run.count; });
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  for (const Run& run : std::span(runs, runCount)) {
    forEachTile(run.rect, extent, [&](int tile) {
      std::copy_n(&entries[run.first], run.count, &entries_[starts_[tile + 1]]);
      starts_[tile + 1] += run.count;
    });
  }
}

void Chunk::appendEntries(int tileX, int tileY, Buffer<Entry>& out) const {
  const Entry* next = nullptr;
  const Entry* end = nullptr;
  if (extent_.contains(tileX, tileY)) {
    const int tile = (tileY - extent_.top) * extent_.width() + tileX - extent_.left;
    next = entries_.data() + starts_[tile];
    end = entries_.data() + starts_[tile + 1];
  }
  for (const auto& [entry, rect] : large) {
    if (!rect.contains(tileX, tileY)) continue;
    while (next != end && *next < entry) out.push_back(*next++);
    out.push_back(entry);
  }
  if (next == end) return;
  const std::size_t size = out.size();
  out.resize(size + (end - next));
  std::copy(next, end, out.data() + size);
}

const Piece& Chunk::piece(Entry entry) const {
  return *std::ranges::lower_bound(pieces, entry, {}, &Piece::entry);
}

const BatchDraw* Batch::drawOfVertex(std::uint32_t vertex) const {
  return &*std::ranges::upper_bound(draws, vertex, {}, &BatchDraw::firstVertex) - 1;
}

const BatchDraw* Batch::drawOfTriangle(std::uint32_t triangle) const {
  return &*std::ranges::upper_bound(draws, triangle, {}, &BatchDraw::firstTriangle) - 1;
}

}  // namespace softshade
