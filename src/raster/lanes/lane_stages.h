// The functions behind Stages, in the order in which a triangle meets them.
#pragma once

#include "raster/stages.h"

namespace softshade::hlsl {

void shadeVertices(Batch& batch, std::uint32_t job);
void binTriangles(Batch& batch, std::uint32_t chunk);
void clearTile(const Tile& tile, bool withDepth);
void drawTile(const Tile& tile, const Batch& batch, TileScratch& scratch, QuadObserver* observer);
void resolveTile(const Tile& tile, const Output& output);

}  // namespace softshade::hlsl
