#include <doctest/doctest.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "canvas.h"
#include "softshade/core/math.h"
#include "support/random.h"

namespace softshade::test {
namespace {

bool passes(ZTest test, float distance, float stored) {
  const bool results[] = {(distance < stored),
                          distance <= stored,
                          distance == stored,
                          distance >= stored,
                          (distance > stored),
                          distance != stored,
                          true,
                          false};
  return results[static_cast<int>(test)];
}

glm::vec4 factor(BlendFactor which, glm::vec4 s, glm::vec4 d) {
  const glm::vec4 factors[] = {
      glm::vec4(0), glm::vec4(1),       s,       glm::vec4(s.a),    d, glm::vec4(d.a),
      1.f - s,      glm::vec4(1 - s.a), 1.f - d, glm::vec4(1 - d.a)};
  return factors[static_cast<int>(which)];
}

/// A rectangle of whole pixels, flat in depth and colour.
struct Card {
  glm::ivec2 low, high;
  float depth;
  glm::vec4 color;
};

constexpr glm::ivec2 size(128, 8);

Card randomCard(Random& random, int largest) {
  const glm::ivec2 low{random.integer(50, 70), random.integer(0, 5)};
  const auto share = [&] { return static_cast<float>(random.integer(0, 8)) / 8; };
  return {low,
          low + glm::ivec2{random.integer(1, largest), random.integer(1, largest)},
          share(),
          {share(), share(), share(), share() - 0.25f}};
}

void addCorners(const Card& card, std::vector<Corner>& corners) {
  for (const int i : {0, 1, 2, 1, 3, 2}) {
    const glm::vec2 at(i & 1 ? card.high.x : card.low.x, i & 2 ? card.high.y : card.low.y);
    const glm::vec2 ndc = (at / glm::vec2(size) - 0.5f) * glm::vec2(2, -2);
    corners.push_back({{ndc, card.depth, 1}, card.color});
  }
}

/// One fragment after another, as the rules say.
void paintNaively(const Card& card, const PassState& state, FloatImage& colors,
                  FloatImage& depths) {
  if (state.discards && card.color.a < 0) return;
  for (int y = card.low.y; y < std::min(card.high.y, size.y); ++y) {
    for (int x = card.low.x; x < card.high.x; ++x) {
      if (!passes(state.zTest, 1 - card.depth, 1 - depths.at(x, y).x)) continue;
      if (state.zWrite) depths.at(x, y) = glm::vec4(card.depth);
      glm::vec4& stored = colors.at(x, y);
      const glm::vec4 blended = card.color * factor(state.blend.source, card.color, stored) +
                                stored * factor(state.blend.destination, card.color, stored);
      for (int channel = 0; channel < 4; ++channel) {
        if ((static_cast<int>(state.colorMask) >> channel & 1) != 0)
          stored[channel] = blended[channel];
      }
    }
  }
}

PassState randomState(Random& random) {
  const auto sometimes = [&] { return random.integer(0, 2) == 0; };
  const auto anyFactor = [&] { return static_cast<BlendFactor>(random.integer(0, 9)); };
  PassState state{.zWrite = !sometimes(), .discards = sometimes()};
  if (sometimes()) state.zTest = static_cast<ZTest>(random.integer(0, 7));
  if (sometimes()) state.blend = {anyFactor(), anyFactor()};
  if (sometimes()) state.colorMask = static_cast<ColorMask>(random.integer(0, 15));
  return state;
}

Rgba8 bytesAfter(PixelFormat format, int samples, const std::vector<Layer>& layers) {
  return draw({4, 4, format, samples, {0.2f, 0.2f, 0.2f, 1}}, layers).at(1, 1) * 255.f + 0.5f;
}

}  // namespace

TEST_CASE("any mix of depth, blend, mask and discard state equals drawing one fragment at a time") {
  Random random(11);
  for (int trial = 0; trial < 150; ++trial) {
    FloatImage colors(size.x, size.y, glm::vec4(0.5f));
    FloatImage depths(size.x, size.y, glm::vec4(0));
    std::vector<Layer> layers(random.integer(1, 6));
    for (Layer& layer : layers) {
      layer.state = randomState(random);
      for (int cards = random.integer(1, 12); cards > 0; --cards) {
        const Card card = randomCard(random, trial % 2 == 0 ? 3 : 12);
        addCorners(card, layer.corners);
        paintNaively(card, layer.state, colors, depths);
      }
    }
    const int samples = trial % 3 == 0 ? 4 : 1;
    const bool sameColors =
        draw({size.x, size.y, PixelFormat::Float32, samples, 0.5f}, layers) == colors;
    const bool sameDepths = draw({size.x, size.y, PixelFormat::Depth, samples}, layers) == depths;
    CAPTURE(trial);
    CHECK(sameColors);
    CHECK(sameDepths);
  }
}

TEST_CASE("order holds between large and small triangles, however many pile up") {
  // Each halves what is under it and adds its own colour, so any swap shows.
  Layer layer{.state = {.zWrite = false,
                        .blend = {BlendFactor::One, BlendFactor::SrcAlpha},
                        .discards = false}};
  float expected = 0;
  for (int i = 0; i < 2055; ++i) {
    const glm::vec4 color(i % 7, 0, 0, 0.5);
    std::vector<Corner> triangle = wholeScreen(0.5, color);
    if (i % 5 != 0) triangle[2].clip.x = -0.9f;
    layer.corners.insert(layer.corners.end(), triangle.begin(), triangle.end());
    expected = color.r + expected * 0.5f;
  }
  CHECK(draw({1100, 4, PixelFormat::Float32}, {layer}).at(1, 1).r == expected);
}

TEST_CASE("a byte target clamps before it blends, and rounds after each draw") {
  const PassState alpha{.blend = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha},
                        .discards = false};
  const Layer bright{wholeScreen(0.5, {3, -1, 0.6, 0.5}), alpha};
  const Layer faint{wholeScreen(0.5, glm::vec4(0.4f / 255)), counting};
  for (const int samples : {1, 4}) {
    CHECK(bytesAfter(PixelFormat::Unorm8, samples, {bright}) == Rgba8(153, 26, 102, 191));
    CHECK(bytesAfter(PixelFormat::Unorm8, samples, {faint, faint, faint}) ==
          Rgba8(51, 51, 51, 255));
    // Linear 0.2 is stored as 124, which is 0.2016; the blends are 0.6008, 0.1008 and 0.4008.
    CHECK(bytesAfter(PixelFormat::Srgb8, samples, {bright}) == Rgba8(204, 89, 170, 191));
  }
}

TEST_CASE("samples are averaged, in linear light if the target is sRGB") {
  // White up to the centre of the pixel that is read: two of its four samples.
  const Layer half{{{{-0.25, -9, 0.5, 1}}, {{-9, 0, 0.5, 1}}, {{-0.25, 9, 0.5, 1}}}};
  CHECK(bytesAfter(PixelFormat::Unorm8, 4, {half}).r == 153);
  CHECK(bytesAfter(PixelFormat::Srgb8, 4, {half}).r == 204);
}

TEST_CASE("depth is linear on the screen, and Offset pushes it away") {
  Layer slope{{{{-2, -2, 0, 2}}, {{-1, 3, 0, 1}}, {{12, -4, 4, 4}}}};
  const auto depthAt = [&](int x) { return draw({64, 8, PixelFormat::Depth}, {slope}).at(x, 2).x; };
  CHECK(depthAt(40) == 40.5f / 128);
  slope.state.offset = {2, 0};
  CHECK(depthAt(40) == 38.5f / 128);
}

}  // namespace softshade::test
