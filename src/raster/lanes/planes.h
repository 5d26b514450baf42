#pragma once

#include "raster/lanes/triangles.h"

namespace softshade::hlsl {

/// Fills the rows of PlaneRow, running the vertex functor for the varyings. Returns the triangles
/// that are culled.
Bool setUpPlanes(const Tile& tile, const TriangleGroup& group, float* planes);

}  // namespace softshade::hlsl
