#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/matrix.hpp>
#include <limits>

#include "canvas.h"
#include "support/random.h"

namespace softshade::test {
namespace {

FramebufferSettings floats(int width, int height, int samples = 1) {
  return {width, height, PixelFormat::Float32, samples};
}

std::ptrdiff_t pixelsOtherThan(const FloatImage& image, float red) {
  return std::ranges::count_if(image.pixels(), [&](glm::vec4 pixel) { return pixel.r != red; });
}

struct Point {
  std::int64_t x, y;  // in 256ths of a pixel, y down
};

/// The rules as Direct3D words them.
bool coversNaively(std::array<Point, 3> t, Point p) {
  const auto side = [](Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  };
  if (side(t[0], t[1], t[2]) == 0) return false;
  for (int i = 0; i < 3; ++i) {
    const Point a = t[i];
    const Point b = t[(i + 1) % 3];
    const Point opposite = t[(i + 2) % 3];
    const bool clockwise = side(a, b, opposite) > 0;
    if (side(a, b, p) != 0) {
      if ((side(a, b, p) > 0) != clockwise) return false;
    } else {
      const bool top = a.y == b.y && opposite.y > a.y;
      const bool left = a.y != b.y && (side(a, b, {a.x + 1, a.y}) > 0) == clockwise;
      if (!top && !left) return false;
    }
  }
  return true;
}

/// A point on the screen, at a random distance.
Corner withRandomW(glm::vec2 ndc, Random& random) {
  const float w = std::exp2(random.real(-6, 6));
  return {glm::vec4(ndc, random.real(0.1, 0.9), 1) * w};
}

/// Two triangles for each cell of a grid of corners.
Layer gridOf(int columns, int rows, const std::vector<Corner>& corners) {
  Layer layer{.state = counting};
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const int first = y * (columns + 1) + x;
      for (const int offset : {0, 1, columns + 1, 1, columns + 2, columns + 1}) {
        layer.corners.push_back(corners[first + offset]);
      }
    }
  }
  return layer;
}

}  // namespace

TEST_CASE("coverage equals a naive reference") {
  constexpr int width = 128;
  constexpr int height = 64;
  Random random(6);
  for (int trial = 0; trial < 16; ++trial) {
    const int samples = trial % 4 == 3 ? 4 : 1;
    // Coarse grids put many corners and edges right on samples.
    const int grid = std::array{1, 32, 128, 32}[trial % 4];
    const int reach = std::array{400, 3000, 30000, 3000000}[trial / 4] / grid;
    std::vector<std::array<Point, 3>> triangles(reach * grid < 10000 ? 40 : 12);
    Layer layer{.state = counting};
    for (std::array<Point, 3>& triangle : triangles) {
      const Point center{random.integer(0, width) * 256, random.integer(0, height) * 256};
      for (Point& p : triangle) {
        p = {center.x + random.integer(-reach, reach) * grid,
             center.y + random.integer(-reach, reach) * grid};
        layer.corners.push_back({{static_cast<float>(p.x) / (128 * width) - 1,
                                  1 - static_cast<float>(p.y) / (128 * height), 0.5, 1}});
      }
    }
    const FloatImage image = draw(floats(width, height, samples), {layer});

    const std::vector<Point> sixteenths =
        samples == 1 ? std::vector<Point>{{0, 0}}
                     : std::vector<Point>{{-2, -6}, {6, -2}, {-6, 2}, {2, 6}};
    int wrong = 0;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        float count = 0;
        for (const Point offset : sixteenths) {
          const Point at{x * 256 + 128 + offset.x * 16, y * 256 + 128 + offset.y * 16};
          for (const auto& triangle : triangles) count += coversNaively(triangle, at) ? 1.f : 0.f;
        }
        wrong += image.at(x, y).r * static_cast<float>(samples) != count ? 1 : 0;
      }
    }
    CAPTURE(trial);
    CHECK(wrong == 0);
  }
}

TEST_CASE("a fan that reaches past the screen covers each sample once") {
  Random random(7);
  for (int trial = 0; trial < 40; ++trial) {
    const glm::dvec2 center{random.real(-1, 1), random.real(-1, 1)};
    const Corner hub = withRandomW(center, random);
    const int count = random.integer(6, 60);
    std::vector<Corner> rim;
    for (int i = 0; i < count; ++i) {
      const double angle = 2 * M_PI * (i + double{random.real(0, 0.9)}) / count;
      const double radius = std::exp2(random.real(3, trial % 2 == 0 ? 4 : 14));
      rim.push_back(
          withRandomW(center + glm::dvec2(std::cos(angle), std::sin(angle)) * radius, random));
    }
    Layer layer{.state = counting};
    for (int i = 0; i < count; ++i)
      layer.corners.insert(layer.corners.end(), {hub, rim[i], rim[(i + 1) % count]});
    CAPTURE(trial);
    CHECK(pixelsOtherThan(draw(floats(131, 77, trial % 3 == 0 ? 4 : 1), {layer}), 1) == 0);
  }
}

TEST_CASE("a mesh of shared edges covers each sample once") {
  Random random(8);
  for (const int cells : {1, 3, 10, 40, 90}) {
    for (const int samples : {1, 4}) {
      std::vector<Corner> corners;
      for (int y = 0; y <= cells; ++y) {
        for (int x = 0; x <= cells; ++x) {
          const glm::vec2 jitter{random.real(-0.2, 0.2), random.real(-0.2, 0.2)};
          const glm::vec2 share = (glm::vec2(x, y) + jitter) / static_cast<float>(cells);
          corners.push_back(withRandomW((share - 0.5f) * (cells < 10 ? 4.f : 2.2f), random));
        }
      }
      CAPTURE(cells);
      CHECK(pixelsOtherThan(draw(floats(150, 97, samples), {gridOf(cells, cells, corners)}), 1) ==
            0);
    }
  }
}

TEST_CASE("a closed mesh around the camera covers each sample once") {
  Random random(9);
  for (int trial = 0; trial < 40; ++trial) {
    const int rows = random.integer(2, 8);
    const int columns = random.integer(4, 9);
    const double tilt = random.real(0, 3);
    const double zoom = std::exp2(random.real(-1, 2));
    std::vector<Corner> corners;
    for (int y = 0; y <= rows; ++y) {
      for (int x = 0; x <= columns; ++x) {
        const double around = 2 * M_PI * (x % columns) / columns + trial;
        const double radius = y == 0 || y == rows ? 0 : std::sin(M_PI * y / rows);
        const glm::dvec3 p(radius * std::cos(around), std::cos(M_PI * y / rows),
                           radius * std::sin(around));
        const double ahead = p.z * std::cos(tilt) + p.y * std::sin(tilt);
        const double up = p.y * std::cos(tilt) - p.z * std::sin(tilt);
        // The near plane is at 0.001, and the far one at infinity.
        corners.push_back({glm::dvec4(p.x * zoom, up * zoom, 0.001, ahead)});
      }
    }
    CAPTURE(trial);
    CHECK(pixelsOtherThan(
              draw(floats(140, 90, trial % 3 == 0 ? 4 : 1), {gridOf(columns, rows, corners)}), 1) ==
          0);
  }
}

TEST_CASE("varyings are perspective-correct, and nothing is drawn past the near or far plane") {
  Random random(10);
  int checked = 0;
  for (int trial = 0; trial < 40; ++trial) {
    Layer layer{.state = counting};
    glm::dmat3 corners;
    glm::dvec3 z;
    for (int i = 0; i < 3; ++i) {
      const glm::vec4 clip{random.real(-3, 3), random.real(-3, 3), random.real(-0.5, 1.5),
                           random.real(-0.5, 3)};
      layer.corners.push_back({clip, glm::vec4(i == 0, i == 1, i == 2, 1)});
      corners[i] = {clip.x, clip.y, clip.w};
      z[i] = clip.z;
    }
    const FloatImage image = draw(floats(200, 200), {layer});
    for (int i = 0; i < 300; ++i) {
      const glm::ivec2 pixel{random.integer(0, 199), random.integer(0, 199)};
      const glm::dvec3 overW = glm::inverse(corners) *
                               glm::dvec3((pixel.x + 0.5) / 100 - 1, 1 - (pixel.y + 0.5) / 100, 1);
      const double depth = glm::dot(overW, z);
      const double inside = std::min({overW.x, overW.y, overW.z, depth, 1 - depth});
      if (std::abs(inside) < 0.01) continue;
      const glm::vec4 drawn = image.at(pixel.x, pixel.y);
      CAPTURE(trial);
      REQUIRE(drawn.a == (inside > 0 ? 1 : 0));
      if (inside < 0) continue;
      ++checked;
      CHECK(glm::distance(glm::dvec3(drawn), overW / (overW.x + overW.y + overW.z)) < 1e-3);
    }
  }
  CHECK(checked > 500);
}

TEST_CASE("derivatives hold across a triangle's edge, and pixels count from the top left") {
  // Red is x + 3y in pixels.
  const Layer layer{.corners = {{{-1, 1, 0.5, 1}, {0, 0, 0, 1}},
                                {{1, 1, 0.5, 1}, {128, 0, 0, 1}},
                                {{-1, -1, 0.5, 1}, {384, 0, 0, 1}}},
                    .derivatives = true};
  const FloatImage image = draw(floats(128, 128), {layer});
  CHECK(image.at(0, 0) == glm::vec4(1, 3, 0.5, 0.5));
  CHECK(image.at(100, 26) == glm::vec4(1, 3, 100.5, 26.5));
  CHECK(image.at(101, 26) == glm::vec4(0));
}

TEST_CASE("clockwise faces are the front, unless the object is mirrored") {
  const auto visible = [](Cull cull, bool clockwise, bool mirrored) {
    Layer layer{wholeScreen(0.5, glm::vec4(1)), {.cull = cull, .discards = false}, mirrored};
    if (!clockwise) std::swap(layer.corners[1], layer.corners[2]);
    return draw(floats(70, 4), {layer}).at(1, 1).r == 1;
  };
  for (const bool clockwise : {false, true}) {
    for (const bool mirrored : {false, true}) {
      CHECK(visible(Cull::Off, clockwise, mirrored));
      CHECK(visible(Cull::Back, clockwise, mirrored) == (clockwise != mirrored));
      CHECK(visible(Cull::Front, clockwise, mirrored) == (clockwise == mirrored));
    }
  }
}

TEST_CASE("a broken triangle draws nothing and harms nothing") {
  Layer layer{wholeScreen(0.5, glm::vec4(1)), counting};
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(),
                          std::numeric_limits<float>::infinity(), 1e30f, -1e30f}) {
    for (int axis = 0; axis < 4; ++axis) {
      std::vector<Corner> triangle = wholeScreen(0.5, glm::vec4(1));
      triangle[axis % 3].clip[axis] = bad;
      layer.corners.insert(layer.corners.end(), triangle.begin(), triangle.end());
    }
  }
  layer.corners.insert(layer.corners.end(), 3, {{0, 0, 0, 0}});
  layer.corners.insert(layer.corners.end(),
                       {{{-1, -1, 0.5, 1}}, {{0, 0, 0.5, 1}}, {{1, 1, 0.5, 1}}});
  CHECK(pixelsOtherThan(draw(floats(64, 64), {layer}), 1) == 0);
}

TEST_CASE("the widest image is covered to its last pixel") {
  for (const glm::ivec2 size : {glm::ivec2(16384, 3), {3, 16384}}) {
    Layer layer{wholeScreen(0.5, glm::vec4(1)), counting};
    CHECK(pixelsOtherThan(draw(floats(size.x, size.y), {layer}), 1) == 0);
  }
}

}  // namespace softshade::test
