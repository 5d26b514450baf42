#include "softshade/raster/draw.h"

#include "softshade/core/mesh.h"

namespace softshade {
namespace {

template <class T>
VertexStream streamOf(const std::vector<T>& attribute, const hlsl::Uniform4& absent) {
  if (attribute.empty()) return {&absent, 0};
  return {attribute.data(), sizeof(T)};
}

}  // namespace

MeshView viewOf(const Mesh& mesh) {
  static constexpr hlsl::Uniform4 zero{0, 0, 0, 0};
  static constexpr hlsl::Uniform4 forward{0, 0, 1, 0};
  static constexpr hlsl::Uniform4 right{1, 0, 0, 1};
  static constexpr hlsl::Uniform4 white{1, 1, 1, 1};
  const MeshData& data = mesh.data();
  return {.streams = {.position = streamOf(data.positions, zero),
                      .normal = streamOf(data.normals, forward),
                      .tangent = streamOf(data.tangents, right),
                      .uv = streamOf(data.uvs, zero),
                      .color = streamOf(data.colors, white)},
          .indices = data.indices.data(),
          .vertexCount = static_cast<std::uint32_t>(mesh.vertexCount()),
          .triangleCount = static_cast<std::uint32_t>(mesh.triangleCount())};
}

}  // namespace softshade
