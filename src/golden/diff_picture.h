#pragma once

#include <cstdint>

#include "softshade/golden/compare.h"

namespace softshade {

/// What became of one pixel in a comparison.
struct Mark {
  enum class Kind : std::uint8_t { Same, Ignored, Tolerated, OverLimit, Unpaired };

  Kind kind;
  std::uint8_t levels;  // the largest error of a channel, rounded down
};

/// One for each pixel of the rectangle that holds both images.
using Marks = BasicImage<Mark>;

Image paintDifferences(ImageRef expected, const Marks& marks);

}  // namespace softshade
