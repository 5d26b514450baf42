// A material as OpenGL programs. Its values and default textures become constants in the GLSL, so
// that llvmpipe's compiler drops whatever the material does not use.
#pragma once

#include <vector>

#include "context.h"
#include "softshade/scene/scene.h"

namespace softshade::llvmpipe {

struct BoundTexture {
  TextureSlot slot;
  bool decodeSrgb = false;
};

/// Texture unit 0 holds the GrabPass's copy, and a material's own follow it.
inline constexpr GLuint grabUnit = 0;
inline constexpr GLuint firstMaterialUnit = 1;

struct Pass {
  GLuint program = 0;
  PassState state;
  std::vector<BoundTexture> textures;
};

/// llvmpipe blends in 8 bits and approximates sRGB. Exact avoids both, for checking pictures.
enum class Precision : std::uint8_t { Fast, Exact };

/// In drawing order. Throws if the GLSL lacks the shader, or a property that the material sets.
std::vector<Pass> compile(const Material& material, const Scene& scene, Precision precision);

}  // namespace softshade::llvmpipe
