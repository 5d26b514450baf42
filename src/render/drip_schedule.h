// When a drip's steps, splats and drying happen.
#pragma once

#include <optional>
#include <vector>

#include "softshade/scene/scene.h"

namespace softshade {

struct DripEvent {
  int step = 0;                // how many steps come before it
  std::optional<Splat> splat;  // none: the liquid dries

  bool operator==(const DripEvent& other) const;
};

/// All that has happened to a drip up to some time.
struct DripSchedule {
  std::vector<DripEvent> events;  // in order
  int steps = 0;

  DripSchedule() = default;
  DripSchedule(const Drip& drip, float time);

  /// Whether this begins with all of `earlier`.
  bool continues(const DripSchedule& earlier) const;
};

bool isSameSlot(const TextureSlot& a, const TextureSlot& b);

}  // namespace softshade
