#include "render/shadows.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "render/blitter.h"
#include "render/seen_bounds.h"
#include "softshade/core/math.h"

namespace softshade {
namespace {

// Unity's defaults of 0.05 and 0.4 each come to one texel.
constexpr float texelsPerBias = 20;
constexpr float texelsPerNormalBias = 2.5f;
/// The share of the shadow distance over which shadows fade out.
constexpr float fadingShare = 0.2f;

/// The part of light space that a cascade shows.
struct Square {
  glm::vec2 center;
  float texelSize;
  int texels;

  float halfSide() const { return texelSize * static_cast<float>(texels) / 2; }
};

bool overlaps(const Bounds& bounds, const Square& square) {
  const glm::vec2 nearest = glm::clamp(square.center, glm::vec2(bounds.min), glm::vec2(bounds.max));
  const glm::vec2 distance = glm::abs(nearest - square.center);
  return std::max(distance.x, distance.y) <= square.halfSide();
}

/// A square around what is both seen and behind a caster. Its size comes in steps and its place in
/// whole texels, so that edges seldom crawl as things move.
std::optional<Square> squareAround(const Bounds& seen, const Bounds& casters, int texels) {
  const glm::vec2 low = glm::max(seen.min, casters.min);
  const glm::vec2 high = glm::min(seen.max, casters.max);
  const float side = std::max(high.x - low.x, high.y - low.y);
  if (low.x > high.x || low.y > high.y || !std::isnormal(side)) return std::nullopt;
  // One margin is the filter's, and the other leaves room for the penumbra.
  const int usable = std::max(texels - 4 * ShadowMap::margin - 2, 1);
  const auto texelSize =
      static_cast<float>(math::exp2(std::ceil(math::log2(double{side} / usable) * 8) / 8));
  return Square{glm::floor((low + high) / (2 * texelSize) + 0.5f) * texelSize, texelSize, texels};
}

/// One square of the whole resolution or, where that makes the worst texel much smaller on the
/// screen, one of half the resolution for each of four ranges of distance.
std::vector<Square> fitCascades(const SeenBounds& receivers, const Bounds& casters,
                                const View& camera, glm::vec2 range, const glm::mat4& worldToLight,
                                int resolution) {
  const Bounds inView = receivers.between(range.x, range.y, glm::mat4(1));
  if (inView.empty()) return {};
  const glm::mat4 viewToLight = worldToLight * camera.viewToWorld;
  const std::optional<Square> whole =
      squareAround(receivers.between(range.x, range.y, viewToLight), casters, resolution);
  if (!whole) return {};
  if (camera.isOrthographic()) return {*whole};

  const float near = std::max(-inView.max.z, range.x);
  const float far = -inView.min.z;
  const float ratio = std::sqrt(std::sqrt(far / near));
  std::vector<Square> cascades;
  float worst = 0;
  float start = near;
  for (int index = 0; index < ShadowMap::maxCascades; ++index, start *= ratio) {
    // They overlap a little, so that rounding leaves no gap.
    const Bounds seen = receivers.between(start * 0.99f, start * ratio * 1.01f, viewToLight);
    if (const std::optional<Square> square = squareAround(seen, casters, resolution / 2)) {
      cascades.push_back(*square);
      worst = std::max(worst, square->texelSize / start);
    }
  }
  const bool worthIt =
      !cascades.empty() && resolution >= 128 && worst * 1.5f < whole->texelSize / near;
  return worthIt ? cascades : std::vector{*whole};
}

/// `corner` is the square's place in the map.
ShadowCascade cascadeOf(const Square& square, glm::ivec2 corner) {
  const float inner = square.halfSide() - ShadowMap::margin * square.texelSize;
  const glm::vec2 origin =
      glm::vec2(corner) + (square.halfSide() - square.center) / square.texelSize;
  return {toUniform({square.center - inner, square.center + inner}),
          {origin.x, origin.y},
          square.texelSize};
}

Output squareOf(Texture& texture, glm::ivec2 corner, int texels) {
  PixelRows rows = texture.rows();
  rows.top += (texture.size().y - corner.y - texels) * rows.strideBytes +
              std::ptrdiff_t{corner.x} * bytesPerPixel(PixelFormat::Depth);
  return {rows};
}

hlsl::Uniform4 fadeOf(const View& camera, float distance) {
  const float start = glm::dot(camera.forward, camera.position) + (1 - fadingShare) * distance;
  return toUniform(glm::vec4(camera.forward, -start) / (fadingShare * distance));
}

}  // namespace

const ShadowMap* ShadowPass::run(Rasterizer& rasterizer, const Light& light,
                                 std::span<const Renderable> items, const View& camera,
                                 const FrameUniforms& frame, FrameObserver* observer) {
  const glm::mat3 rotation = math::eulerRotation(light.rotation);
  const glm::mat3 lightToWorld(rotation[0], rotation[1], -rotation[2]);
  glm::mat4 worldToLight(glm::transpose(lightToWorld));

  SeenBounds receivers(camera);
  std::vector<std::pair<const Renderable*, Bounds>> casters;
  Bounds allCasters;
  for (const Renderable& item : items) {
    if (item.receivesShadows) receivers.addBox(item.mesh->bounds(), item.objectToWorld);
    if (!item.castsShadows) continue;
    casters.emplace_back(&item, item.mesh->bounds().transformed(worldToLight * item.objectToWorld));
    allCasters.add(casters.back().second);
  }
  const glm::vec2 range(frame._ProjectionParams.y,
                        std::min(frame._ProjectionParams.z, light.shadowDistance));
  const std::vector<Square> squares =
      fitCascades(receivers, allCasters, camera, range, worldToLight, light.shadowResolution);
  if (squares.empty()) return nullptr;

  const float slack = squares.back().halfSide();
  const float back = allCasters.min.z - slack;
  const float front = allCasters.max.z + slack;
  worldToLight[3].z = -back;

  const int texels = squares.front().texels;
  const auto count = static_cast<int>(squares.size());
  const glm::ivec2 grid(std::min(count, 2), (count + 1) / 2);
  Texture& texture = renderTexture(texture_, grid * texels, PixelFormat::Depth);
  map_ = {.sheet = texture.sheet(),
          .depthScale = 1 / (front - back),
          .worldToLight = toUniform(worldToLight),
          .fade = fadeOf(camera, light.shadowDistance),
          .cascadeCount = count,
          .depthBias = light.shadowBias * texelsPerBias,
          .normalBias = light.shadowNormalBias * texelsPerNormalBias,
          .strength = light.shadowStrength,
          .soft = light.shadows == Shadows::Soft};

  for (int index = 0; index < grid.x * grid.y; ++index) {
    const glm::ivec2 corner = glm::ivec2(index % 2, index / 2) * texels;
    FrameUniforms fromLight = frame;
    drawList_.draws.clear();
    if (index < count) {
      const Square& square = squares[index];
      map_.cascades[index] = cascadeOf(square, corner);
      std::vector<Renderable> inSquare;
      for (const auto& [item, bounds] : casters) {
        if (overlaps(bounds, square)) inSquare.push_back(*item);
      }
      const View view(lightToWorld * glm::vec3(square.center, front), rotation,
                      orthographic(glm::vec2(square.halfSide()), 0, front - back));
      setView(fromLight, view);
      setScreenSize(fromLight, glm::ivec2(texels));
      drawList_.build(inSquare, LightMode::ShadowCaster, view, fromLight);
    }
    framebuffer_.reset({texels, texels, PixelFormat::Depth});
    rasterizer.finish(framebuffer_, drawList_.draws, squareOf(texture, corner, texels));
  }
  texture.wrapBorders();
  if (observer != nullptr) observer->observeTexture("shadow_map", texture);
  return &map_;
}

}  // namespace softshade
