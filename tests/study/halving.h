#pragma once

#include "softshade/shading/shader.h"

namespace softshade::hlsl {

inline Float halve(Float whole) {
  const Float halved = whole * 0.5;
  WATCH(halved);
  return halved;
}

}  // namespace softshade::hlsl
