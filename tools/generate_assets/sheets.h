// Meshes from parametric surfaces.
#pragma once

#include "common.h"

namespace generator {

/// A grid over the unit square of UVs. Its front is the side that has U rightwards and V upwards.
inline MeshData sheet(ivec2 quads, const std::function<vec3(vec2 uv)>& pointAt) {
  MeshData mesh;
  for (int y = 0; y <= quads.y; ++y) {
    for (int x = 0; x <= quads.x; ++x) {
      const vec2 uv(ratio(x, quads.x), ratio(y, quads.y));
      const vec2 inner = clamp(uv, 0.004f, 0.996f);  // an edge may shrink to a point
      const auto along = [&](vec2 step) { return pointAt(inner + step) - pointAt(inner - step); };
      const auto here = static_cast<std::uint32_t>(mesh.positions.size());
      mesh.positions.push_back(pointAt(uv));
      mesh.normals.push_back(normalize(cross(along({0, 0.002f}), along({0.002f, 0}))));
      mesh.uvs.push_back(uv);
      if (x == 0 || y == 0) continue;
      const std::uint32_t below = here - quads.x - 1;
      mesh.indices.insert(mesh.indices.end(), {below - 1, here - 1, here, below - 1, here, below});
    }
  }
  return mesh;
}

/// A point of a solid of revolution about Y.
inline vec3 revolved(float turns, float radius, float height) {
  const vec2 around = radius * onCircle(turns);
  return {around.x, height, around.y};
}

inline void append(MeshData& mesh, const MeshData& more) {
  for (const std::uint32_t index : more.indices) {
    mesh.indices.push_back(index + static_cast<std::uint32_t>(mesh.positions.size()));
  }
  const auto extend = [](auto& to, const auto& from) {
    to.insert(to.end(), from.begin(), from.end());
  };
  extend(mesh.positions, more.positions);
  extend(mesh.normals, more.normals);
  extend(mesh.uvs, more.uvs);
  extend(mesh.colors, more.colors);
}

}  // namespace generator
