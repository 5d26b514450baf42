#include <stb/stb_easy_font.h>

#include <algorithm>

#include "softshade/core/error.h"
#include "softshade/study/sheet.h"

namespace softshade {
namespace {

constexpr Rgba8 paper{18, 20, 26, 255};
constexpr Rgba8 ink{226, 230, 238, 255};
constexpr int gap = 6;
constexpr int fontHeight = 12;

/// The font has no other letters.
std::string ascii(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return text;
}

int widthOf(const std::string& label) { return stb_easy_font_width(ascii(label).data()); }

/// Cuts the text off at `width`.
void drawLabel(Image& sheet, const std::string& label, glm::ivec2 corner, int width, int scale) {
  struct Vertex {
    glm::vec3 position;
    Rgba8 color;
  };
  std::string text = ascii(label.substr(0, width));
  std::vector<Vertex> vertices(64 * text.size());  // no letter has 16 strokes
  const int strokes = stb_easy_font_print(0, 0, text.data(), nullptr, vertices.data(),
                                          static_cast<int>(vertices.size() * sizeof(Vertex)));
  for (int stroke = 0; stroke < strokes; ++stroke) {
    const glm::ivec2 from = glm::ivec2(vertices[4 * stroke].position) * scale;
    const glm::ivec2 to = glm::ivec2(vertices[4 * stroke + 2].position) * scale;
    for (int y = from.y; y < to.y; ++y) {
      for (int x = from.x; x < std::min(to.x, width); ++x)
        sheet.at(corner.x + x, corner.y + y) = ink;
    }
  }
}

/// Of those near the square root, the one that leaves the fewest places empty.
int columnsFor(int count) {
  if (count <= 3) return count;
  int square = 1;
  while (square * square < count) ++square;
  const auto spare = [&](int columns) { return (columns - count % columns) % columns; };
  return spare(square + 1) < spare(square) ? square + 1 : square;
}

}  // namespace

Image contactSheet(std::span<const SheetCell> cells, int columns) {
  if (cells.empty() || columns < 0) throw Error("a contact sheet needs a picture and a column");
  const int count = static_cast<int>(cells.size());
  columns = columns == 0 ? columnsFor(count) : std::min(columns, count);
  const int rows = (count + columns - 1) / columns;

  glm::ivec2 size(1);
  int labelWidth = 1;
  for (const SheetCell& cell : cells) {
    size = {std::max(size.x, cell.image.width()), std::max(size.y, cell.image.height())};
    labelWidth = std::max(labelWidth, widthOf(cell.label));
  }
  const int scale = std::clamp(size.x / labelWidth, 1, std::max(2, size.x / 240));
  const int labelHeight = fontHeight * scale;
  const glm::ivec2 pitch = size + glm::ivec2(gap, labelHeight + gap);
  checkImageSize(std::int64_t{columns} * pitch.x + gap, std::int64_t{rows} * pitch.y + gap);

  Image sheet(columns * pitch.x + gap, rows * pitch.y + gap, paper);
  for (int index = 0; index < count; ++index) {
    const SheetCell& cell = cells[index];
    const glm::ivec2 corner = glm::ivec2(index % columns, index / columns) * pitch + gap;
    drawLabel(sheet, cell.label, corner + glm::ivec2(0, scale), size.x, scale);
    for (int y = 0; y < cell.image.height(); ++y) {
      std::ranges::copy(cell.image.row(y), &sheet.at(corner.x, corner.y + labelHeight + y));
    }
  }
  return sheet;
}

}  // namespace softshade
