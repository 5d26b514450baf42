#pragma once

#include "softshade/shading/lanes.h"
#include "softshade/shading/state.h"

namespace softshade::hlsl {

/// Depth is reversed, so a greater number is nearer.
inline Bool passes(ZTest test, Float depth, Float stored) {
  if (test == ZTest::LEqual) [[likely]]
    return depth >= stored;
  switch (test) {
    case ZTest::Less:
      return depth > stored;
    case ZTest::Equal:
      return depth == stored;
    case ZTest::GEqual:
      return depth <= stored;
    case ZTest::Greater:
      return depth < stored;
    case ZTest::NotEqual:
      return depth != stored;
    default:
      return Bool::fromBits(test == ZTest::Always ? ~0u : 0);
  }
}

/// Whether depth is tested and written after shading, in triangle order. Otherwise that happens
/// first, and only what passes is shaded.
inline bool testsDepthLate(const PassState& state) {
  return watching || (state.discards && state.zWrite);
}

}  // namespace softshade::hlsl
