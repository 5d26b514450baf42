#include "render/frame.h"

#include "softshade/core/float_mode.h"

namespace softshade {
namespace {

PixelFormat byteFormatOf(ColorSpace space) {
  return space == ColorSpace::Linear ? PixelFormat::Srgb8 : PixelFormat::Unorm8;
}

Output outputTo(Image& image, const ImageSettings& settings) {
  if (image.size() != settings.size) image = Image(settings.size.x, settings.size.y);
  return {{reinterpret_cast<std::byte*>(image.pixels().data()),
           static_cast<std::ptrdiff_t>(image.row(0).size_bytes())},
          !settings.alpha};
}

}  // namespace

void FrameDrawer::draw(const Scene& scene, Image& image, FrameObserver* observer) {
  const ScopedFloatMode floatMode;
  clock_.restart();
  validate(scene);
  if (scene.animations.empty()) return drawStill(scene, image, observer);
  drawStill(animated(scene), image, observer);
}

void FrameDrawer::forgetFrames() {}

void FrameDrawer::drawStill(const Scene& scene, Image& image, FrameObserver* observer) {
  const std::vector<Placement> placements = placeObjects(scene);
  const CameraPose pose = placeCamera(scene, placements);
  const FrameUniforms frame = frameUniforms(scene, pose);
  const Renderables renderables(scene, placements);

  drawList_.build(renderables.items, LightMode::Forward, cameraView(scene, pose), frame);
  const ColorSpace space = scene.image.colorSpace;
  const FramebufferSettings target{scene.image.size.x, scene.image.size.y, byteFormatOf(space),
                                   scene.image.msaa,
                                   toUniform(inSpace(scene.camera.background, space))};
  cameraPass_.run(rasterizer_, target, drawList_.draws, outputTo(image, scene.image), observer);
  clock_.chargeInDetail("setup");
}

}  // namespace softshade
