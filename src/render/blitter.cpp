#include "render/blitter.h"

#include "render/uniforms.h"

namespace softshade {

Texture& renderTexture(std::optional<Texture>& kept, glm::ivec2 size, PixelFormat format) {
  if (kept && kept->size() == size && kept->sheet().format == format) return *kept;
  return kept.emplace(size, format, TextureOptions{Wrap::Clamp, Wrap::Clamp, false, false});
}

Draw fullScreenDraw(const BoundMaterial& material, std::uint32_t pass, const FrameUniforms& frame) {
  static const Mesh triangle(
      {.positions = {{-1, -1, 0}, {-1, 3, 0}, {3, -1, 0}}, .indices = {0, 1, 2}});
  static constexpr ObjectUniforms noObject{};
  Draw draw{viewOf(triangle), &material.program(), pass, material.inputs(frame, noObject)};
  draw.state = draw.kernels(Build::Watching).state(draw.inputs);
  return draw;
}

void Blitter::blit(const BoundMaterial& material, std::uint32_t pass, glm::ivec2 size,
                   PixelFormat format, const Output& output, FrameUniforms frame) {
  setScreenSize(frame, size);
  const Draw draw = fullScreenDraw(material, pass, frame);
  framebuffer_.reset({size.x, size.y, format});
  rasterizer_.finish(framebuffer_, {&draw, 1}, output);
}

void Blitter::blit(const BoundMaterial& material, std::uint32_t pass, Texture& target,
                   const FrameUniforms& frame) {
  blit(material, pass, target.size(), target.sheet().format, {target.rows()}, frame);
  target.finish();
}

}  // namespace softshade
