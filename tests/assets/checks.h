#pragma once

#include <doctest/doctest.h>

#include <glm/geometric.hpp>
#include <string>

#include "softshade/core/model.h"
#include "support/files.h"

#define CHECK_FAILS_WITH(expression, part)                          \
  do {                                                              \
    const std::string message = test::errorOf([&] { expression; }); \
    CHECK_MESSAGE(test::contains(message, part), message);          \
  } while (false)

namespace softshade::test {

inline const MeshData& meshOf(const Model& model, std::size_t part = 0) {
  return model.parts.at(part).mesh->data();
}

template <class Vector>
bool near(Vector a, Vector b, float tolerance = 1e-5f) {
  return glm::distance(a, b) <= tolerance;
}

/// Towards the triangle's front, and as long as its area.
inline glm::vec3 areaOf(const MeshData& mesh, std::size_t triangle) {
  const auto at = [&](std::size_t i) { return mesh.positions[mesh.indices.at(3 * triangle + i)]; };
  return glm::cross(at(1) - at(0), at(2) - at(0)) * 0.5f;
}

/// Of level 0, counted from the top left, from 0 to 255.
inline glm::ivec4 texelOf(const TextureSlot& slot, int x = 0, int y = 0) {
  REQUIRE(slot.texture);
  return glm::ivec4(slot.texture->read().at(x, y) * 255.0f + 0.5f);
}

}  // namespace softshade::test
