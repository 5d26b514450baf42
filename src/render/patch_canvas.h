// Drawing on parts of a texture, at a cost that follows the area drawn.
#pragma once

#include <glm/common.hpp>
#include <memory>
#include <span>
#include <vector>

#include "render/binding.h"
#include "softshade/raster/rasterizer.h"

namespace softshade {

/// Texels from `min` up to but without `max`, counted from the top left.
struct Patch {
  glm::ivec2 min{0};
  glm::ivec2 max{0};

  bool empty() const { return min.x >= max.x || min.y >= max.y; }
  Patch grownBy(glm::ivec2 margin) const { return {min - margin, max + margin}; }
  Patch joinedWith(Patch other) const {
    return empty() ? other : Patch{glm::min(min, other.min), glm::max(max, other.max)};
  }
};

/// A part of a texture, in square blocks.
class BlockSet {
 public:
  static constexpr int blockSide = 16;

  /// Empty.
  explicit BlockSet(glm::ivec2 textureSize = {1, 1});

  /// Adds each block that the patch touches. Its size makes no difference to the cost.
  void add(Patch patch);
  bool empty() const { return empty_; }
  /// Empties the set, and gives its blocks in reading order, cut off at the texture's edges.
  std::vector<Patch> take();

 private:
  int& cornerAt(int x, int y) { return corners_[y * (blocks_.x + 1) + x]; }

  glm::ivec2 size_;
  glm::ivec2 blocks_;
  /// ±1 at the corners of each patch. The sum above and left of a block counts the patches on it.
  std::vector<int> corners_;
  bool empty_ = true;
};

/// An 8-bit render target that keeps whatever is not drawn over.
class PatchCanvas {
 public:
  /// The canvas as it once was, to be sampled.
  struct Snapshot {
    std::unique_ptr<Texture> texture;
    std::uint64_t version = 0;  // 0: it shows nothing of the canvas
  };

  /// To 0. Set the version of each snapshot to 0 with it.
  void clear(glm::ivec2 size) { framebuffer_.reset({size.x, size.y}); }
  /// Runs a BlitShader over patches that do not overlap.
  void draw(Rasterizer& rasterizer, const BoundMaterial& material, std::span<const Patch> patches);
  /// Copies what was drawn since the snapshot was last brought up to date.
  void update(Rasterizer& rasterizer, Snapshot& snapshot);

 private:
  glm::ivec2 size() const {
    return {framebuffer_.settings().width, framebuffer_.settings().height};
  }

  Framebuffer framebuffer_;
};

}  // namespace softshade
