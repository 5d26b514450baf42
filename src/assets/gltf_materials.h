#pragma once

#include <glm/mat3x2.hpp>

#include "assets/gltf_document.h"
#include "assets/texture_jobs.h"

namespace softshade::assets {

/// How a material places its textures. A mesh has one set of UVs, so this is applied to the mesh.
struct UvMapping {
  int set = 0;
  glm::mat3x2 transform{1};  // in glTF's texture space

  bool operator==(const UvMapping&) const = default;
};

/// That of the base colour's texture, or else of the first that there is.
UvMapping uvMappingOf(const tinygltf::Material& material);

/// Fills in `slot`, and asks `jobs`, unless it is null, for the textures.
void convertMaterial(const GltfDocument& document, const tinygltf::Material& material,
                     ModelMaterial& slot, TextureJobs* jobs);

}  // namespace softshade::assets
