#pragma once

#include <filesystem>
#include <memory>

#include "softshade/core/model.h"

namespace softshade {

struct ModelOptions {
  bool textures = true;  // false skips the files' own textures, where no material will use them
};

/// OBJ, glTF or GLB, converted as Unity imports it. Meshes come with normals and tangents.
std::shared_ptr<const Model> loadModel(const std::filesystem::path& file,
                                       ModelOptions options = {});

}  // namespace softshade
