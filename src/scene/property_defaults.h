// What a shader's property holds where a material says nothing.
#pragma once

#include "softshade/scene/scene.h"
#include "softshade/shading/property.h"

namespace softshade {

inline PropertyValue defaultOf(const PropertyInfo& property) {
  const auto [x, y, z, w] = property.defaultValue;
  if (property.type == PropertyType::Texture) return TextureSlot{};
  if (property.type != PropertyType::Color && property.type != PropertyType::Vector) return x;
  return glm::vec4(x, y, z, w);
}

inline glm::vec4 colorOf(DefaultTexture texture) {
  if (texture == DefaultTexture::Black) return {0, 0, 0, 0};
  if (texture == DefaultTexture::Gray) return {0.5f, 0.5f, 0.5f, 0.5f};
  if (texture == DefaultTexture::Bump) return {0.5f, 0.5f, 1, 1};
  return {1, 1, 1, 1};
}

}  // namespace softshade
