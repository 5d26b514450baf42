// From a material's named values to what its shader reads.
#pragma once

#include <string_view>
#include <vector>

#include "softshade/scene/scene.h"
#include "softshade/shaders/registry.h"
#include "softshade/shading/uniforms.h"

namespace softshade {

inline hlsl::Uniform4 toUniform(glm::vec4 v) { return {v.x, v.y, v.z, v.w}; }

/// An sRGB colour as a scene in `space` computes with it.
glm::vec4 inSpace(glm::vec4 color, ColorSpace space);

/// The texture must outlive the sampler.
Sampler samplerOf(const Texture& texture, Filter filter = Filter::Bilinear);

/// It points into the textures that it was given, which must outlive it.
class BoundMaterial {
 public:
  /// With the shader's defaults.
  BoundMaterial(std::string_view shader, ColorSpace space);
  BoundMaterial(const Material& material, ColorSpace space);

  /// Throws if the shader has no such property, or one of another type.
  void set(std::string_view name, const PropertyValue& value);
  /// Binds a texture as it is, with no change for the colour space.
  void set(std::string_view name, const Sampler& sampler);

  const ShaderProgram& program() const { return *shader_->program; }

  /// Until a GrabPass, `_GrabTexture` is black.
  ShaderInputs inputs(const FrameUniforms& frame, const ObjectUniforms& object) const;

 private:
  std::size_t indexOf(std::string_view name) const;
  void set(std::size_t index, const PropertyValue& value);

  const ShaderInfo* shader_;
  ColorSpace space_;
  std::vector<BoundProperty> properties_;
};

}  // namespace softshade
