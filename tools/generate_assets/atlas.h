#pragma once

#include "common.h"

namespace generator {

/// A mesh cut into flat charts that share one texture, which is painted as a function of space.
class Atlas {
 public:
  /// `size` is the side of the largest texture that will be baked.
  Atlas(const MeshData& mesh, int size);

  const MeshData& mesh() const { return mesh_; }

  /// Colours spread past the charts' edges, so that filtering shows no seams.
  Image bake(int size, const std::function<vec3(vec3 point, vec3 normal)>& colorAt) const;

 private:
  MeshData mesh_;
};

}  // namespace generator
