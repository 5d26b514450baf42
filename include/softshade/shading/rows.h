// A float4 as it crosses the seam of program.h: four vectors in a row.
#pragma once

#include "softshade/shading/types.h"

namespace softshade::hlsl {

inline void storeRows(const float4& v, float* rows) {
  forEachIndex<4>([&](auto i) { component<i>(v).store(rows + i * laneCount); });
}

inline float4 loadRows(const float* rows) {
  return {Float::load(rows), Float::load(rows + laneCount), Float::load(rows + 2 * laneCount),
          Float::load(rows + 3 * laneCount)};
}

}  // namespace softshade::hlsl
