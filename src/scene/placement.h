#pragma once

#include <cstdint>

#include "softshade/scene/pose.h"

namespace softshade {

/// Boxes are cheap enough for every frame. Vertices give a tighter picture.
enum class Fit : std::uint8_t { Boxes, Vertices };

/// Backs the camera off along its own axis until the objects are in view.
CameraPose frameObjects(const Scene& scene, const std::vector<Placement>& placements, Fit fit);

/// Fixes the camera where framing has put it.
void standAt(const CameraPose& framed, Camera& camera);

}  // namespace softshade
