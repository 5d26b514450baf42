#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "softshade/assets/asset_cache.h"
#include "softshade/scene/scene.h"

namespace softshade {

struct LoadOptions {
  std::vector<std::string> settings;  // "key=value" as `--set` takes them, applied in order
  AssetCache* cache = nullptr;        // to share assets between scenes
};

/// Reads a TOML scene and its assets. Throws with file, line and cause.
Scene loadScene(const std::filesystem::path& file, const LoadOptions& options = {});

}  // namespace softshade
