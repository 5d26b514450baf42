#pragma once

#include "raster/lanes/triangles.h"
#include "raster/stages.h"

namespace softshade::hlsl {

/// For a pass that can discard. Runs as much of the fragment functor as decides that, then tests
/// and writes depth for what is left, and drops the rest from the stamps. Returns their new end.
/// So the colour is computed later like any other, for visible pixels only.
Stamp* applyDiscards(const Tile& tile, const TriangleGroup& group, std::span<Stamp> stamps,
                     TileScratch& scratch);

}  // namespace softshade::hlsl
