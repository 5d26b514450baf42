// Fake lights for toon materials: they recolour a receiver and turn its light direction.
// See docs/effects/toon.md.
#pragma once

#include "render/renderables.h"

namespace softshade {

/// Gives the toon materials of each receiver that a cel light reaches copies of their own.
void applyCelLights(const Scene& scene, const std::vector<Placement>& placements,
                    Renderables& renderables);

}  // namespace softshade
