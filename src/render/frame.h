// One frame, from a scene to its pixels: the order of all the passes.
#pragma once

#include "render/camera_pass.h"
#include "render/draw_list.h"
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
  /// The scene has no animations left.
  void drawStill(const Scene& scene, Image& image, FrameObserver* observer);

  Rasterizer rasterizer_;
  StageClock clock_{rasterizer_};
  DrawList drawList_;
  CameraPass cameraPass_;
};

}  // namespace softshade
