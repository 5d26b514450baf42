// A scene's textures and models remember the names that they were given, so that a key can be
// read back, changed and saved. The name rides in the shared_ptr's deleter: it follows every copy,
// and leaves Scene the plain data that C++ fills in without one.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "softshade/assets/model_files.h"
#include "softshade/core/texture.h"

namespace softshade {

template <class Asset, class Options>
struct Origin {
  std::string name;  // a path from the scene's folder, or something built in
  Options options;
  std::shared_ptr<const Asset> asset;  // null until loadAssets has run

  void operator()(const Asset*) { asset.reset(); }

  std::shared_ptr<const Asset> pointer() const { return {asset.get(), *this}; }
};

using TextureOrigin = Origin<Texture, TextureOptions>;

struct ModelImport {
  ModelOptions file;
  bool fillUvs = false;

  auto operator<=>(const ModelImport&) const = default;  // NOLINT(modernize-use-nullptr)
};
using ModelOrigin = Origin<Model, ModelImport>;

/// What a key shows for an asset that has no origin.
inline constexpr std::string_view madeInCode = "<made in code>";

/// Null if no key named the asset.
inline const TextureOrigin* originOf(const std::shared_ptr<const Texture>& texture) {
  return std::get_deleter<TextureOrigin>(texture);
}
inline const ModelOrigin* originOf(const std::shared_ptr<const Model>& model) {
  return std::get_deleter<ModelOrigin>(model);
}

}  // namespace softshade
