#pragma once

#include <glm/ext/vector_int2.hpp>

#include "softshade/core/texels.h"

namespace softshade {

/// Makes a mip level from the one before with a box filter: each texel is the mean of the area
/// that it covers, so odd sizes lose no row or column.
void shrinkLevel(PixelFormat format, PixelRows source, glm::ivec2 sourceSize, PixelRows target,
                 glm::ivec2 targetSize);

}  // namespace softshade
