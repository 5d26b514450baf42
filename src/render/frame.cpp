#include "render/frame.h"

#include "render/cel_lights.h"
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
  if (scene.animations.empty()) return drawStill(scene, {}, image, observer);
  drawStill(animated(scene), scene.animations, image, observer);
}

void FrameDrawer::forgetFrames() {
  dripPass_.forget();
  skyLighting_.forget();
}

void FrameDrawer::drawStill(const Scene& scene, std::span<const Animation> applied, Image& image,
                            FrameObserver* observer) {
  const std::vector<Placement> placements = placeObjects(scene);
  const CameraPose pose = placeCamera(scene, placements);
  const View view = cameraView(scene, pose);
  FrameUniforms frame = frameUniforms(scene, pose);
  Renderables renderables(scene, placements);
  clock_.charge("setup");

  dripPass_.run(scene, applied, renderables, observer);
  if (!scene.drips.empty()) clock_.charge("drip");

  std::optional<Skybox> skybox;
  if (scene.environment.sky) {
    skybox.emplace(scene);
    skyLighting_.light(scene, blitter_, frame);
    clock_.charge("sky_light");
  }
  if (scene.light.shadows != Shadows::None && scene.light.shadowStrength > 0) {
    frame.shadowMap =
        shadowPass_.run(rasterizer_, scene.light, renderables.items, view, frame, observer);
    clock_.charge("shadow_map");
  }

  applyCelLights(scene, placements, renderables);
  drawList_.build(renderables.items, LightMode::Forward, view, frame);
  if (skybox) skybox->insertInto(drawList_.draws, frame);
  drawPicture(scene, image, observer);
}

void FrameDrawer::drawPicture(const Scene& scene, Image& image, FrameObserver* observer) {
  const ImageSettings& settings = scene.image;
  const bool inFloats = settings.hdr || scene.bloom;
  const PixelFormat bytes = byteFormatOf(settings.colorSpace);
  // Under a sky, only a GrabPass in the opaque queue can see the background.
  const glm::vec4 background = scene.environment.sky ? glm::vec4(0) : scene.camera.background;
  const FramebufferSettings target{settings.size.x, settings.size.y,
                                   inFloats ? PixelFormat::Float32 : bytes, settings.msaa,
                                   toUniform(inSpace(background, settings.colorSpace))};
  const Output picture = outputTo(image, settings);
  Texture* const floats =
      inFloats ? &renderTexture(floatColors_, settings.size, PixelFormat::Float32) : nullptr;

  cameraPass_.run(rasterizer_, target, drawList_.draws, inFloats ? Output{floats->rows()} : picture,
                  observer);
  clock_.chargeInDetail("setup");
  if (!inFloats) return;
  bloomPass_.run(scene, *floats, blitter_, bytes, picture, observer);
  clock_.charge(scene.bloom ? "bloom" : "floats_to_bytes");
}

}  // namespace softshade
