#pragma once

#include <doctest/doctest.h>

#include <bit>
#include <cmath>

#include "softshade/shaders/registry.h"
#include "softshade/shaders/single_fragment.h"

namespace softshade::test {

/// A fragment's colour, after checking that every build this CPU runs gives the same bits.
inline std::array<float, 4> onEveryBuild(const char* shader, const BoundProperty* properties,
                                         std::span<const float> varyings) {
  static const std::vector<Isa> isas = supportedIsas();
  const FrameUniforms frame{};
  const ObjectUniforms object{};
  const Sampler grab;
  const auto run = [&](Build build) {
    return runFragment(*findShader(shader).program, 0, build, {&frame, &object, properties, &grab},
                       varyings)
        .color;
  };
  const std::array<float, 4> color = run(Build::Watching);
  for (const Isa isa : isas) {
    const std::array<float, 4> other = run(buildFor(isa));
    for (int i = 0; i < 4; ++i) {
      if (std::isnan(color[i]) && std::isnan(other[i])) continue;
      REQUIRE(std::bit_cast<std::uint32_t>(other[i]) == std::bit_cast<std::uint32_t>(color[i]));
    }
  }
  return color;
}

}  // namespace softshade::test
