#pragma once

#include <optional>

#include "shapes.h"

namespace generator {

/// Coloured shapes, pressed together like clay in the order that they are added.
class Sculpture {
 public:
  using Pigment = std::function<vec3(vec3 point)>;

  /// `blend` is the width of the fillet that joins the shape to what is there.
  Sculpture& add(const Shape& shape, float blend, const Pigment& pigment);
  Sculpture& add(const Shape& shape, float blend = 0, vec3 color = vec3(1));
  /// The cut takes `color`, or else that of what it cuts.
  Sculpture& carve(const Shape& shape, float blend, std::optional<vec3> color = {});

  float distance(vec3 point) const;
  vec3 color(vec3 point) const;
  /// Detail smaller than `span` is smoothed over.
  vec3 normal(vec3 point, float span) const;
  /// 1 on open ground, and less in a hollow that is about `reach` wide.
  float openness(vec3 point, vec3 direction, float reach) const;

  /// The surface with normals: surface nets on a grid of `cellSize`, simplified to `triangles`.
  MeshData mesh(float cellSize, int triangles) const { return mesh(cellSize, triangles, bounds_); }
  /// Only the part inside `region`.
  MeshData mesh(float cellSize, int triangles, const Bounds& region) const;

 private:
  struct Stroke {
    Shape shape;
    float blend;
    Pigment pigment;
    bool carves;
  };

  /// Tells `onStroke` of each stroke that comes near, and by how much it stands proud.
  template <class OnStroke>
  float evaluate(vec3 point, OnStroke onStroke) const;

  std::vector<Stroke> strokes_;
  Bounds bounds_;
};

}  // namespace generator
