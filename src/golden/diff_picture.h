#pragma once

#include <algorithm>
#include <cstdint>

#include "softshade/golden/compare.h"

namespace softshade {

/// What became of a pixel in a comparison. From `tolerated` up, a mark is an index of the palette.
namespace mark {

inline constexpr std::uint8_t same = 0;
inline constexpr std::uint8_t ignored = 1;
inline constexpr std::uint8_t tolerated = 64;
inline constexpr std::uint8_t unpaired = 65;
inline constexpr std::uint8_t overLimit = 66;
inline constexpr std::uint8_t mostLevels = 66;  // larger errors look the same

constexpr std::uint8_t overLimitBy(int levels) {
  return static_cast<std::uint8_t>(overLimit +
                                   std::min(static_cast<std::uint8_t>(levels), mostLevels));
}

}  // namespace mark

/// One for each pixel of the rectangle that holds both images.
using Marks = BasicImage<std::uint8_t>;

PaletteImage paintDifferences(ImageRef expected, Marks marks);

}  // namespace softshade
