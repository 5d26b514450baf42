#pragma once

#include <filesystem>
#include <memory>

#include "softshade/assets/model_files.h"
#include "softshade/core/texture.h"

namespace softshade {

/// Loads a file once however many scenes ask for it, from any number of threads.
class AssetCache {
 public:
  AssetCache();
  ~AssetCache();

  std::shared_ptr<const Texture> texture(const std::filesystem::path& file, TextureOptions options);
  std::shared_ptr<const Model> model(const std::filesystem::path& file, ModelOptions options = {});

 private:
  struct Entries;
  std::unique_ptr<Entries> entries_;
};

}  // namespace softshade
