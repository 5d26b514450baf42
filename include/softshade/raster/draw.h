#pragma once

#include <cstdint>

#include "softshade/shading/program.h"

namespace softshade {

class Mesh;

/// A mesh's arrays. Every index must be below `vertexCount`.
struct MeshView {
  VertexStreams streams;
  const std::uint32_t* indices = nullptr;
  std::uint32_t vertexCount = 0;
  std::uint32_t triangleCount = 0;
};

MeshView viewOf(const Mesh& mesh);

/// One pass of a shader over one mesh. What it points to must live until it has been drawn.
struct Draw {
  MeshView mesh;
  const ShaderProgram* shader = nullptr;
  std::uint32_t pass = 0;
  ShaderInputs inputs;
  PassState state;
  bool mirrored = false;  // its front faces are anticlockwise
  std::uint32_t tag = 0;  // the caller's own, for an observer to read

  const PassKernels& kernels(Build build) const { return shader->kernels(build, pass); }
};

}  // namespace softshade
