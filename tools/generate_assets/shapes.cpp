#include "shapes.h"

#include <array>

namespace generator {

Shape Frame::operator*(const Shape& shape) const {
  return {[frame = *this, shape](vec3 p) { return shape.distance(frame.toLocal(p)) * frame.scale; },
          shape.bounds.transformed(softshade::math::transform(position, rotation, vec3(scale)))};
}

Curve::Curve(std::initializer_list<vec4> joints) {
  // A Catmull-Rom spline, which goes straight on past each end.
  std::vector<vec4> knots(joints);
  knots.push_back(2.f * knots.back() - knots[knots.size() - 2]);
  knots.insert(knots.begin(), 2.f * knots[0] - knots[1]);
  const int steps = joints.size() > 2 ? 6 : 1;
  for (std::size_t i = 0; i + 3 < knots.size(); ++i) {
    const auto [a, b, c, d] = std::array{knots[i], knots[i + 1], knots[i + 2], knots[i + 3]};
    for (int step = 0; step < steps; ++step) {
      const float t = ratio(step, steps);
      const vec4 bend = 2.f * a - 5.f * b + 4.f * c - d + t * (3.f * (b - c) + d - a);
      points_.push_back(b + 0.5f * t * (c - a + t * bend));
    }
  }
  points_.push_back(*std::prev(joints.end()));
}

vec4 Curve::at(float share) const {
  const float place = saturate(share) * static_cast<float>(points_.size() - 1);
  const std::size_t i = min(static_cast<std::size_t>(place), points_.size() - 2);
  return mix(points_[i], points_[i + 1], place - static_cast<float>(i));
}

vec3 Curve::directionAt(float share) const {
  return normalize(vec3(at(share + 0.02f) - at(share - 0.02f)));
}

Curve::Nearest Curve::nearest(vec3 point) const {
  Nearest best{.distance = 1e9f};
  const int segments = static_cast<int>(points_.size()) - 1;
  for (int i = 0; i < segments; ++i) {
    const vec4 span = points_[i + 1] - points_[i];
    const vec3 axis = span;
    const vec3 offset = point - vec3(points_[i]);
    const float lengthSquared = dot(axis, axis);
    const float abreast = dot(offset, axis) / lengthSquared;
    // On a cone, the nearest ball lies a little towards the thick end.
    const float lean = span.w * length(offset - abreast * axis) / lengthSquared;
    const float t = saturate(abreast + lean);
    const float distance = length(offset - t * axis) - points_[i].w - t * span.w;
    if (distance < best.distance) {
      best = {distance, ratio(i, segments) + t * ratio(1, segments), offset - t * axis};
    }
  }
  return best;
}

Shape limb(const Curve& curve) {
  Bounds bounds;
  for (const vec4 point : curve.points())
    bounds.add({vec3(point) - point.w, vec3(point) + point.w});
  return {[curve](vec3 p) { return curve.nearest(p).distance; }, bounds};
}

Shape ball(vec3 center, vec3 radii) {
  const auto distance = [=](vec3 p) {
    const vec3 unit = (p - center) / radii + 1e-6f;
    return length(unit) * (length(unit) - 1) / length(unit / radii);
  };
  return {distance, {center - radii, center + radii}};
}

Shape box(vec3 center, vec3 halfSize, float rounding) {
  const auto distance = [=](vec3 p) {
    const vec3 past = glm::abs(p - center) - halfSize + rounding;
    return length(glm::max(past, 0.f)) + min(max({past.x, past.y, past.z}), 0.f) - rounding;
  };
  return {distance, {center - halfSize, center + halfSize}};
}

Shape boulder(vec3 center, vec3 halfSize, int seed) {
  const float bevel = 0.07f * min({halfSize.x, halfSize.y, halfSize.z});
  std::vector<vec4> cuts;
  for (int i = 0; i < 27; ++i) {
    const vec3 side = vec3(i % 3, i / 3 % 3, i / 9) - 1.f;
    if (side == vec3(0)) continue;
    const vec3 direction = normalize(side + 0.55f * (random({seed, i, 0}) - 0.5f));
    const float depth = (0.7f + 0.14f * dot(side, side)) + 0.24f * random({seed, i, 1}).x;
    cuts.push_back(vec4(direction / halfSize, -depth) / length(direction / halfSize));
  }
  const auto distance = [=](vec3 p) {
    float outside = -1e9f;
    for (const vec4 cut : cuts) outside = smoothMax(outside, dot(cut, vec4(p - center, 1)), bevel);
    return outside;
  };
  return {distance, {center - 1.3f * halfSize, center + 1.3f * halfSize}};
}

float distanceToSegment(vec2 point, vec2 from, vec2 to) {
  const vec2 axis = to - from;
  return length(point - from - axis * saturate(dot(point - from, axis) / dot(axis, axis)));
}

float distanceToPolygon(vec2 point, const std::vector<vec2>& corners) {
  float distance = 1e9f;
  bool inside = false;
  vec2 from = corners.back();
  for (const vec2 to : corners) {
    distance = min(distance, distanceToSegment(point, from, to));
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < mix(from.x, to.x, (point.y - from.y) / (to.y - from.y))) {
      inside = !inside;
    }
    from = to;
  }
  return inside ? -distance : distance;
}

float solidNoise(vec3 point, int octaves) {
  const vec3 cell = floor(point);
  const vec3 within = point - cell;
  const vec3 eased = smoothstep(0.f, 1.f, within);
  float sum = 0;
  for (int i = 0; i < 8; ++i) {
    const vec3 corner(i & 1, (i >> 1) & 1, i >> 2);
    const vec3 weight = mix(1.f - eased, eased, corner);
    sum += weight.x * weight.y * weight.z * dot(2.f * random(cell + corner) - 1.f, within - corner);
  }
  return octaves > 1 ? sum + 0.5f * solidNoise(2.03f * point + 7.3f, octaves - 1) : sum;
}

SolidCell solidCell(vec3 point) {
  const auto cellOf = [&](int i) { return floor(point) + vec3(i % 3, i / 3 % 3, i / 9) - 1.f; };
  std::array<vec3, 27> fromSite{};
  int nearest = 0;
  for (int i = 0; i < 27; ++i) {
    fromSite[i] = point - cellOf(i) - 0.1f - 0.8f * random(cellOf(i));
    if (length(fromSite[i]) < length(fromSite[nearest])) nearest = i;
  }
  const vec3 own = fromSite[nearest];
  float toBorder = 1;
  for (const vec3 other : fromSite) {
    if (other != own) toBorder = min(toBorder, 0.5f * dot(other + own, normalize(other - own)));
  }
  return {own, toBorder, random(cellOf(nearest) + 1000.f)};
}

}  // namespace generator
