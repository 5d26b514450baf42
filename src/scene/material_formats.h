// The formats of assets, and of what a shader declares.
#pragma once

#include "scene/value.h"
#include "softshade/scene/scene.h"
#include "softshade/shading/property.h"

namespace softshade::format {

/// A model file or a built-in shape.
inline constexpr struct MeshName {
  void read(const Value& value, std::shared_ptr<const Model>& member) const;
  Value write(const std::shared_ptr<const Model>& member) const;
} meshName;

/// Whether the model that a MeshName has named gets UVs where it has none.
inline constexpr struct FillUvs {
  void read(const Value& value, std::shared_ptr<const Model>& member) const;
  Value write(const std::shared_ptr<const Model>& member) const;
} fillUvs;

/// A texture's name alone.
struct TextureName {
  TextureOptions options;

  void read(const Value& value, std::shared_ptr<const Texture>& member) const;
  Value write(const std::shared_ptr<const Texture>& member) const;
};

/// A texture's name, or a table of that and how it is sampled.
struct TextureUse {
  TextureOptions defaults;

  void check(const TextureSlot& member) const;
  void read(const Value& value, TextureSlot& member) const;
  Value write(const TextureSlot& member) const;
  Value get(const TextureSlot& member, PathView path) const;
};

/// Reading keeps the properties that the new shader has too, as Unity does. Checking covers all of
/// the material's properties.
inline constexpr struct ShaderName {
  void check(const Material& material) const;
  void read(const Value& value, Material& material) const;
  Value write(const Material& material) const { return {material.shader}; }
} shaderName;

struct Property {
  const PropertyInfo& info;

  void read(const Value& value, Material& material) const;
  Value write(const Material& material) const;
  Value get(const Material& material, PathView path) const;
};

}  // namespace softshade::format
