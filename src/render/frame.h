// One frame, from a scene to its pixels: the order of all the passes.
#pragma once

#include "render/bloom.h"
#include "render/camera_pass.h"
#include "render/draw_list.h"
#include "render/drip.h"
#include "render/shadows.h"
#include "render/sky.h"
#include "render/stage_clock.h"

namespace softshade {

/// Keep it between frames: its passes reuse their memory.
class FrameDrawer {
 public:
  explicit FrameDrawer(Isa isa) : rasterizer_(isa) {}

  void draw(const Scene& scene, Image& image, FrameObserver* observer);
  void forgetFrames();
  const std::vector<StageTime>& stageTimes() const { return clock_.times(); }

 private:
  /// The scene has no animations left. A drip's past needs those that were `applied`.
  void drawStill(const Scene& scene, std::span<const Animation> applied, Image& image,
                 FrameObserver* observer);
  /// Draws `drawList_` into the image, by way of a float target if the scene has one.
  void drawPicture(const Scene& scene, Image& image, FrameObserver* observer);

  Rasterizer rasterizer_;
  StageClock clock_{rasterizer_};
  Blitter blitter_{rasterizer_};
  DripPass dripPass_{rasterizer_, blitter_};
  SkyLighting skyLighting_;
  ShadowPass shadowPass_;
  DrawList drawList_;
  CameraPass cameraPass_;
  std::optional<Texture> floatColors_;
  BloomPass bloomPass_;
};

}  // namespace softshade
