// One drip's liquid and the stains that it leaves, in texture space.
//
// The results are those of running every pass over every texel after each step. Two things save
// most of that work. A step can only change a texel near one that has changed since the last step.
// And a stain shows the last state in which a texel was wet, so it can wait until the texel dries
// or a frame is drawn.
#pragma once

#include "render/drip_schedule.h"
#include "render/patch_canvas.h"

namespace softshade {

class DripSimulation {
 public:
  explicit DripSimulation(Rasterizer& rasterizer) : rasterizer_(rasterizer) {}

  /// Goes on from the last call if that was on the way to `time`, and otherwise starts afresh.
  void runUntil(float time, const Drip& drip, const TextureSlot& surfaceNormals);
  void forget() { isResumable_ = false; }

  const Texture& state() const { return textureOf(states_[current_]); }
  const Texture& colorStain() const { return textureOf(colorStain_.snapshot); }
  const Texture& normalStain() const { return textureOf(normalStain_.snapshot); }

 private:
  /// All that the passes read besides the schedule.
  struct Settings {
    glm::ivec2 size;
    glm::vec2 flowDirection;  // of length 1 or 0
    float flowingForce, viscosity, horizontalSpread, normalScale, border;
    DripMixing mixing;

    bool operator==(const Settings&) const = default;
  };

  struct Stain {
    BoundMaterial pass;
    PatchCanvas canvas;
    PatchCanvas::Snapshot snapshot;
  };

  static const Texture& textureOf(const PatchCanvas::Snapshot& snapshot) {
    return snapshot.texture
        .value();  // NOLINT(bugprone-unchecked-optional-access): runUntil is first
  }

  void restart(const Settings& settings, const TextureSlot& surfaceNormals);
  void flow(int steps);
  void paint(const Splat& splat);
  void dry();
  /// Replaces the state in `blocks` with what a pass makes of it.
  void change(BoundMaterial& pass, std::span<const Patch> blocks);
  void stain(std::span<const Patch> blocks);

  Rasterizer& rasterizer_;
  Settings settings_{};
  TextureSlot surfaceNormals_;
  DripSchedule done_;
  bool isResumable_ = false;

  BoundMaterial flowPass_{"Hidden/Drip/Flow", ColorSpace::Gamma};
  BoundMaterial paintPass_{"Hidden/Drip/Paint", ColorSpace::Gamma};
  BoundMaterial dryPass_{"Hidden/Drip/Dry", ColorSpace::Gamma};
  Stain colorStain_{{"Hidden/Drip/Color", ColorSpace::Gamma}};
  Stain normalStain_{{"Hidden/Drip/Normal", ColorSpace::Gamma}};

  PatchCanvas canvas_;
  PatchCanvas::Snapshot states_[2];  // the current one, and the one before it
  int current_ = 0;
  bool isWet_ = false;
  std::optional<glm::vec4> lastColor_;

  glm::ivec2 reach_{0};  // how many texels away a step can read
  BlockSet restless_;    // where the next step may change something
  BlockSet unstained_;   // where the stains may lag behind the state
};

}  // namespace softshade
