#include "golden/diff_picture.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <span>

namespace softshade {
namespace {

using Kind = Mark::Kind;

// A lone pixel vanishes when a viewer scales the picture down, so the cell around it is tinted.
constexpr int cellsAcross = 96;
constexpr int smallestCell = 8;

/// Dark enough for every mark to stand out. Few distinct greys keep the PNG small and quick.
template <class Pixel>
std::uint8_t dimmed(Pixel pixel) {
  constexpr int toByte = 8 * (sizeof(pixel.r) - 1);
  const int luma = (2 * pixel.r + 5 * pixel.g + pixel.b) >> (3 + toByte);
  return static_cast<std::uint8_t>(16 + ((luma * (pixel.a >> toByte)) >> 12 << 2));
}

Rgba8 colorOf(Mark mark, Rgba8 background, int x, int y) {
  switch (mark.kind) {
    case Kind::Same:
      return background;
    case Kind::Ignored:
      return (x + y) % 8 < 2 ? Rgba8(110, 110, 110, 255) : background;
    case Kind::Tolerated:
      return {40, 120, 230, 255};
    case Kind::OverLimit:
      return {255, std::max(32, 230 - 3 * mark.levels), 32, 255};
    case Kind::Unpaired:
      return {255, 0, 255, 255};
  }
  return background;
}

template <class Pixel>
void paintCell(const BasicImage<Pixel>& expected, const Marks& marks, Region cell, Image& picture) {
  const auto marksOf = [&](int y) { return marks.row(y).subspan(cell.x, cell.width); };
  int marked = 0;
  int overLimit = 0;
  for (int y = cell.y; y < cell.y + cell.height; ++y) {
    for (const Mark mark : marksOf(y)) {
      marked += mark.kind != Kind::Same;
      overLimit += mark.kind == Kind::OverLimit;
    }
  }
  const int tint = overLimit > 0 ? 70 : 0;

  for (int y = cell.y; y < cell.y + cell.height; ++y) {
    Rgba8* const row = picture.row(y).data();
    const int end = cell.x + cell.width;
    // Beyond the expected image every pixel is marked, and needs no background.
    if (y < expected.height()) {
      const Pixel* const source = expected.row(y).data();
      for (int x = cell.x, last = std::min(end, expected.width()); x < last; ++x) {
        const std::uint8_t grey = dimmed(source[x]);
        row[x] = Rgba8(grey + tint, grey, grey, 255);
      }
    }
    if (marked == 0) continue;
    for (int x = cell.x; x < end; ++x) row[x] = colorOf(marks.at(x, y), row[x], x, y);
  }
}

}  // namespace

Image paintDifferences(ImageRef expected, const Marks& marks) {
  Image picture(marks.width(), marks.height());
  const int side = std::max(smallestCell, std::max(marks.width(), marks.height()) / cellsAcross);
  tbb::parallel_for(0, marks.height(), side, [&](int y) {
    for (int x = 0; x < marks.width(); x += side) {
      const Region cell{x, y, std::min(side, marks.width() - x),
                        std::min(side, marks.height() - y)};
      std::visit([&](const auto* image) { paintCell(*image, marks, cell, picture); },
                 expected.target);
    }
  });
  return picture;
}

}  // namespace softshade
