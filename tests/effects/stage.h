// Small scenes whose pixels can be worked out from their geometry.
#pragma once

#include <doctest/doctest.h>

#include <glm/geometric.hpp>
#include <map>
#include <ostream>
#include <string>

#include "softshade/render/renderer.h"

namespace softshade::test {

/// 64×64 pixels of black, with the light off. An orthographic camera looks along +Z and shows X and
/// Y from -2 to 2, so a unit is 16 pixels.
Scene emptyStage();

/// The result lasts until the next object is added.
Object& add(Scene& scene, std::string_view shape, Material material, glm::vec3 position,
            glm::vec3 scale = {1, 1, 1});

Material unlit(glm::vec3 color);

/// One texel that is never decoded.
TextureSlot texel(glm::vec4 value);

/// R is u and G is v, at each texel's centre.
TextureSlot uvRamp(int side = 64);

Image render(const Scene& scene);

/// Each texture that a frame passes to its observer.
std::map<std::string, FloatImage> texturesOf(const Scene& scene);

/// A pixel's bytes, as 0 to 1.
glm::dvec3 colorAt(const Image& image, int x, int y);

double decoded(double srgb);
glm::dvec3 decoded(glm::dvec3 srgb);
glm::dvec3 encoded(glm::dvec3 linear);

/// Equal to a colour that is within `tolerance` in each channel. The default is a byte's step.
struct Near {
  glm::dvec3 value;
  double tolerance = 1 / 255.0;
};
bool operator==(glm::dvec3 actual, const Near& expected);

}  // namespace softshade::test

namespace doctest {

template <>
struct StringMaker<glm::dvec3> {
  static String convert(glm::dvec3 v) {
    return toString(v.x) + ", " + toString(v.y) + ", " + toString(v.z);
  }
};

template <>
struct StringMaker<softshade::test::Near> {
  static String convert(const softshade::test::Near& near) { return toString(near.value); }
};

}  // namespace doctest
