#include "softshade/render/renderer.h"

#include "render/frame.h"
#include "softshade/render/threads.h"

namespace softshade {

struct Renderer::Parts {
  Threads threads;
  FrameDrawer drawer;

  explicit Parts(const RenderOptions& options)
      : threads(options.threads), drawer(options.isa ? *options.isa : bestIsa()) {}
};

Renderer::Renderer(RenderOptions options) : parts_(std::make_unique<Parts>(options)) {}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

Image Renderer::render(const Scene& scene) {
  Image image;
  render(scene, image);
  return image;
}

void Renderer::render(const Scene& scene, Image& image, FrameObserver* observer) {
  parts_->threads.run([&] { parts_->drawer.draw(scene, image, observer); });
}

void Renderer::forgetFrames() { parts_->drawer.forgetFrames(); }

const std::vector<StageTime>& Renderer::stageTimes() const { return parts_->drawer.stageTimes(); }

}  // namespace softshade
