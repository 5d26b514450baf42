#pragma once

#include "raster/stages.h"

namespace softshade::hlsl {

/// Whether a pass leaves nothing of the colour that was under it.
inline bool replacesColor(const PassState& state) {
  return state.blend == Blend() && state.colorMask == ColorMask::RGBA && !state.discards;
}

/// Writes shaded quads to a tile in their order: discard, the late depth test, blending and the
/// colour mask. In the watching build the batch is one quad, and `seen` gets what became of it.
void merge(const Tile& tile, const PassState& state, const FragmentBatch& batch,
           ObservedQuad* seen);

}  // namespace softshade::hlsl
