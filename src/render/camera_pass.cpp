#include "render/camera_pass.h"

#include "render/binding.h"
#include "render/blitter.h"

namespace softshade {

void CameraPass::run(Rasterizer& rasterizer, const FramebufferSettings& settings,
                     std::span<Draw> draws, const Output& output, FrameObserver* observer) {
  framebuffer_.reset(settings);
  std::erase_if(grabs_, [](const auto& named) { return named.second.version == 0; });
  for (auto& [name, grab] : grabs_) grab.version = 0;

  const Grab* latest = nullptr;
  auto undrawn = draws.begin();
  for (auto draw = draws.begin(); draw != draws.end(); ++draw) {
    if (draw->state.grabPass != nullptr) {
      const std::string name = draw->state.grabPass;
      Grab& grab = grabs_[name];
      if (name.empty() || grab.version == 0) {
        take(rasterizer, {undrawn, draw}, grab, observer);
        undrawn = draw;
        if (observer != nullptr)
          observer->observeTexture(name.empty() ? "grab" : "grab." + name, *grab.texture);
      }
      latest = &grab;
    }
    if (latest != nullptr) draw->inputs.grab = &latest->sampler;
  }
  rasterizer.finish(framebuffer_, {undrawn, draws.end()}, output, observer);
}

void CameraPass::take(Rasterizer& rasterizer, std::span<const Draw> pending, Grab& grab,
                      QuadObserver* observer) {
  const FramebufferSettings& settings = framebuffer_.settings();
  Texture& texture =
      renderTexture(grab.texture, {settings.width, settings.height}, settings.format);
  if (grab.version == 0) {
    grab.version = rasterizer.drawAndCopy(framebuffer_, pending, {texture.rows()}, observer);
  } else {
    // These draws may still read the last copy.
    rasterizer.draw(framebuffer_, pending, observer);
    grab.version = rasterizer.copy(framebuffer_, {texture.rows()}, grab.version);
  }
  texture.wrapBorders();
  grab.sampler = samplerOf(texture);
  grab.sampler.name = "_GrabTexture";
}

}  // namespace softshade
