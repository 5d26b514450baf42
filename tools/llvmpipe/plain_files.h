// Files as a user of llvmpipe would read and write them: stb and tinyobjloader as they come, on
// one thread.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>

#include "softshade/assets/asset_cache.h"

namespace softshade::llvmpipe {

/// Takes the place of softshade's loaders while a scene file is read.
class PlainAssets final : public AssetCache {
 public:
  struct Pixels {
    glm::ivec2 size{0};
    std::shared_ptr<std::uint8_t> rgba;  // bottom row first
  };

  /// A placeholder that holds the options alone, so that softshade does no work on the pixels.
  std::shared_ptr<const Texture> texture(const std::filesystem::path& file,
                                         TextureOptions options) override;
  /// An OBJ file with normals, as one mesh.
  std::shared_ptr<const Model> model(const std::filesystem::path& file,
                                     ModelOptions options) override;

  /// Null if the texture is no placeholder.
  const Pixels* pixelsOf(const Texture& texture) const;

 private:
  std::mutex oneAtATime_;
  std::map<std::pair<std::filesystem::path, TextureOptions>, std::shared_ptr<Texture>> textures_;
  std::map<const Texture*, Pixels> pixels_;
  std::map<std::filesystem::path, std::shared_ptr<const Model>> models_;
};

/// Tangents along +u, for a mesh that has none.
std::vector<glm::vec4> plainTangents(const MeshData& mesh);

/// `rgb` holds the top row first.
void writePlainPng(const std::filesystem::path& file, glm::ivec2 size,
                   std::span<const std::uint8_t> rgb);

}  // namespace softshade::llvmpipe
