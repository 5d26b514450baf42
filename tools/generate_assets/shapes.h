// Solids as signed distances: negative inside.
#pragma once

#include "common.h"

namespace generator {

struct Shape {
  std::function<float(vec3)> distance;
  Bounds bounds;
};

/// Where a shape's own origin and axes lie.
struct Frame {
  vec3 position{0};
  glm::mat3 rotation{1};
  float scale = 1;

  vec3 toWorld(vec3 point) const { return position + rotation * point * scale; }
  vec3 toLocal(vec3 point) const { return (point - position) * rotation / scale; }
  Shape operator*(const Shape& shape) const;
};

/// A smooth curve through joints: x, y, z and a radius.
class Curve {
 public:
  Curve(std::initializer_list<vec4> joints);

  /// `share` runs from 0 to 1, and each pair of joints takes the same part of it.
  vec4 at(float share) const;
  vec3 directionAt(float share) const;

  struct Nearest {
    float distance;  // to the skin
    float share;
    vec3 offset;  // from the axis
  };
  Nearest nearest(vec3 point) const;

  const std::vector<vec4>& points() const { return points_; }

 private:
  std::vector<vec4> points_;
};

Shape limb(const Curve& curve);
Shape ball(vec3 center, vec3 radii);
Shape box(vec3 center, vec3 halfSize, float rounding);
/// A block with its corners knocked off at random.
Shape boulder(vec3 center, vec3 halfSize, int seed);

float distanceToSegment(vec2 point, vec2 from, vec2 to);
float distanceToPolygon(vec2 point, const std::vector<vec2>& corners);

// Noise that fills space, and so crosses a mesh's UV seams. Features are about one unit wide.

/// Within ±1, and mostly within ±0.4.
float solidNoise(vec3 point, int octaves = 1);

struct SolidCell {
  vec3 fromSite;
  float toBorder;
  vec3 random;
};
SolidCell solidCell(vec3 point);

}  // namespace generator
