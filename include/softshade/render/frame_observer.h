#pragma once

#include <cstdint>
#include <string_view>

#include "softshade/core/texture.h"
#include "softshade/raster/observer.h"

namespace softshade {

/// Sees the quads of the camera's draws, and the textures that a frame makes on its way.
/// A draw's `tag` is its index in Scene::objects, or `skyTag`.
class FrameObserver : public QuadObserver {
 public:
  static constexpr std::uint32_t skyTag = UINT32_MAX;

  /// Such as "grab". The texture lasts only for the call, and a name may come more than once.
  virtual void observeTexture(std::string_view name, const Texture& texture) = 0;
};

}  // namespace softshade
