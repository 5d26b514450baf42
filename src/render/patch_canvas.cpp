#include "render/patch_canvas.h"

#include <utility>

#include "render/blitter.h"
#include "render/uniforms.h"

namespace softshade {
namespace {

/// A rectangle in clip space for each row of patches that touch.
Mesh meshOver(std::span<const Patch> patches, glm::ivec2 size) {
  MeshData mesh;
  const auto addCorner = [&](int x, int y) {
    const glm::vec2 clip = glm::vec2(x, size.y - y) / glm::vec2(size) * 2.f - 1.f;
    mesh.positions.emplace_back(clip, 0);
  };
  for (auto next = patches.begin(); next != patches.end();) {
    Patch row = *next++;
    for (; next != patches.end(); ++next) {
      if (next->min != glm::ivec2(row.max.x, row.min.y) || next->max.y != row.max.y) break;
      row.max = next->max;
    }
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    addCorner(row.min.x, row.min.y);
    addCorner(row.max.x, row.min.y);
    addCorner(row.max.x, row.max.y);
    addCorner(row.min.x, row.max.y);
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
  }
  return Mesh(std::move(mesh));
}

}  // namespace

BlockSet::BlockSet(glm::ivec2 textureSize)
    : size_(textureSize),
      blocks_((textureSize + (blockSide - 1)) / blockSide),
      corners_((blocks_.x + 1) * (blocks_.y + 1)) {}

void BlockSet::add(Patch patch) {
  patch = {glm::max(patch.min, 0), glm::min(patch.max, size_)};
  if (patch.empty()) return;
  const glm::ivec2 first = patch.min / blockSide;
  const glm::ivec2 past = (patch.max - 1) / blockSide + 1;
  ++cornerAt(first.x, first.y);
  --cornerAt(past.x, first.y);
  --cornerAt(first.x, past.y);
  ++cornerAt(past.x, past.y);
  empty_ = false;
}

std::vector<Patch> BlockSet::take() {
  std::vector<Patch> blocks;
  if (std::exchange(empty_, true)) return blocks;
  std::vector<int> patchesOn(blocks_.x + 1);
  for (int y = 0; y <= blocks_.y; ++y) {
    int inRow = 0;
    for (int x = 0; x <= blocks_.x; ++x) {
      inRow += std::exchange(cornerAt(x, y), 0);
      patchesOn[x] += inRow;
      if (patchesOn[x] == 0) continue;
      const glm::ivec2 corner = glm::ivec2(x, y) * blockSide;
      blocks.push_back({corner, glm::min(corner + blockSide, size_)});
    }
  }
  return blocks;
}

void PatchCanvas::draw(Rasterizer& rasterizer, const BoundMaterial& material,
                       std::span<const Patch> patches) {
  if (patches.empty()) return;
  FrameUniforms frame{};
  setScreenSize(frame, size());
  const Mesh mesh = meshOver(patches, size());
  Draw draw = fullScreenDraw(material, 0, frame);
  draw.mesh = viewOf(mesh);
  rasterizer.draw(framebuffer_, {&draw, 1});
}

void PatchCanvas::update(Rasterizer& rasterizer, Snapshot& snapshot) {
  std::unique_ptr<Texture>& texture = snapshot.texture;
  if (!texture || texture->size() != size()) {
    texture = std::make_unique<Texture>(size(), PixelFormat::Unorm8,
                                        TextureOptions{Wrap::Clamp, Wrap::Clamp, false, false});
  }
  snapshot.version = rasterizer.copy(framebuffer_, {texture->rows()}, snapshot.version);
  texture->wrapBorders();
}

}  // namespace softshade
