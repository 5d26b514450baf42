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

  /// Goes on from the last call if that was on the way, and otherwise starts afresh.
  void run(DripSchedule schedule, const Drip& drip, const TextureSlot& surfaceNormals);
  void forget() { isResumable_ = false; }

  const Texture& state() const { return *states_[current_].texture; }
  const Texture& colorStain() const { return *colorStain_.snapshot.texture; }
  const Texture& normalStain() const { return *normalStain_.snapshot.texture; }

 private:
  /// All that the passes read besides the schedule.
  struct Settings {
    glm::ivec2 size;
    float normalScale, border;
    DripMixing mixing;

    bool operator==(const Settings&) const = default;
  };

  struct Stain {
    BoundMaterial pass;
    PatchCanvas canvas;
    PatchCanvas::Snapshot snapshot;
  };

  void restart(const Settings& settings, const TextureSlot& surfaceNormals);
  void flow(int steps);
  void apply(const DripEvent::Landing& landing);
  void apply(DripEvent::Drying);
  void apply(const DripEvent::Flow& flow);
  /// For when the flow pass has changed, so that what was at rest may move again.
  void stir();
  std::vector<Patch> blocksUnder(Patch patch) const;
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
  bool updatesDryTexels_ = false;
  Patch touched_;       // around all texels that have ever changed
  BlockSet restless_;   // where the next step may change something
  BlockSet unstained_;  // where the stains may lag behind the state
};

}  // namespace softshade
