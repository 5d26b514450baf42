// The vocabulary of the generator. Like the renderer, it calls no libm function that may vary.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <vector>

#include "softshade/assets/procedural.h"
#include "softshade/core/math.h"
#include "softshade/core/mesh.h"

namespace generator {

using glm::ivec2, glm::ivec3, glm::vec2, glm::vec3, glm::vec4;
using glm::mix, glm::smoothstep;
using softshade::Bounds, softshade::Image, softshade::MeshData;
using softshade::math::eulerRotation;
using softshade::procedural::fractalNoise, softshade::procedural::noise;
using softshade::procedural::paint, softshade::procedural::paintNormals;
using softshade::procedural::random;
using std::abs, std::max, std::min;

inline float saturate(float x) { return std::clamp(x, 0.f, 1.f); }
inline float square(float x) { return x * x; }
inline float ratio(int part, int whole) {
  return static_cast<float>(part) / static_cast<float>(whole);
}

/// 1 up to `from`, falling smoothly to 0 at `to`.
inline float fade(float from, float to, float x) { return 1 - smoothstep(from, to, x); }

inline float sinTurns(float turns) {
  return static_cast<float>(softshade::math::sinDegrees(360.0 * turns));
}
inline vec2 onCircle(float turns) { return {sinTurns(turns + 0.25f), sinTurns(turns)}; }
inline float turnsOf(vec2 direction) {
  return static_cast<float>(softshade::math::atan2(direction.y, direction.x) /
                            (2 * softshade::math::pi));
}

constexpr vec3 rgb(int hex) { return vec3(hex >> 16, (hex >> 8) & 255, hex & 255) / 255.f; }

/// A minimum whose corner is rounded over `blend`.
inline float smoothMin(float a, float b, float blend) {
  const float overlap = blend - abs(a - b);
  return overlap > 0 ? min(a, b) - overlap * overlap / (4 * blend) : min(a, b);
}
inline float smoothMax(float a, float b, float blend) { return -smoothMin(-a, -b, blend); }

/// One image's colours, with another's red as their alpha.
inline Image withAlpha(Image colors, const Image& mask) {
  for (std::size_t i = 0; i < mask.pixels().size(); ++i) colors.pixels()[i].a = mask.pixels()[i].r;
  return colors;
}

}  // namespace generator
