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

/// The lanes of `covered` that pass against a vector of a depth plane.
inline Bool testAndWrite(Bool covered, Float depth, ZTest test, bool writes, std::uint32_t* plane) {
  const Float stored = asfloat(Int::load(plane));
  const Bool passed = covered && passes(test, depth, stored);
  if (writes) asint(select(passed, depth, stored)).store(plane);
  return passed;
}

}  // namespace softshade::hlsl
