// Brickwork and paving that tile, a round pool with a mosaic, and a splash of paint.
#include "folder.h"
#include "shapes.h"
#include "sheets.h"

namespace generator {
namespace {

using softshade::procedural::Voronoi;

struct Stone {
  float inset;  // from its joint
  vec2 within;  // from its middle
  vec3 chance;
};

/// `place` is in stones, and `aspect` is a stone's width over its height, the unit of `inset`.
Stone stoneAt(vec2 place, float aspect, int perRow) {
  const vec2 within = glm::fract(place) - 0.5f;
  const vec2 inset = (0.5f - glm::abs(within)) * vec2(aspect, 1);
  const ivec2 index = floor(place);
  return {smoothMin(inset.x, inset.y, 0.1f), within, random({index.x % perRow, index.y, perRow})};
}

constexpr ivec2 wallSize{1280, 640};

Stone brickAt(vec2 uv) {
  vec2 place = uv * vec2(12, 18);
  place.x += 0.5f * std::floor(place.y) + 0.2f * random({0, place.y, 1}).x;
  Stone brick = stoneAt(place, 3, 12);
  brick.inset += 0.05f * fractalNoise(uv, {60, 30}, 3, 1) - 0.075f;
  return brick;
}

void makeBricks(const Folder& folder) {
  folder.save("bricks.jpg", paint(wallSize, [](vec2 uv) {
                const Stone brick = brickAt(uv);
                vec3 clay = mix(rgb(0x8c3e2e), rgb(0xb86844), brick.chance.x);
                clay = mix(clay, rgb(0x54363a), 0.7f * smoothstep(0.7f, 1.f, brick.chance.y));
                clay = mix(clay, rgb(0xc8a890),
                           0.4f * smoothstep(0.15f, 0.7f, fractalNoise(uv, {10, 7}, 5, 2)));
                const vec3 mortar = rgb(0x9a9080) * (0.6f + 0.4f * fade(-0.07f, 0, brick.inset));
                const float grime = 0.22f * fractalNoise(uv, {7, 2}, 3, 3) +
                                    0.16f * fractalNoise(uv, {110, 70}, 3, 4);
                return mix(mortar, clay, smoothstep(-0.01f, 0.03f, brick.inset)) * (1 + grime);
              }));
  // Each brick stands out by its own amount. The upper ledges are what slow a drip.
  folder.save("bricks_normal.jpg", paintNormals(wallSize, [](vec2 uv) {
                const Stone brick = brickAt(uv);
                const float face = 1 + 0.7f * brick.chance.z +
                                   0.5f * dot(brick.within, vec2(brick.chance) - 0.5f) +
                                   0.22f * fractalNoise(uv, {50, 30}, 3, 5);
                return 0.0024f * face * smoothstep(-0.03f, 0.11f, brick.inset);
              }));
}

void makePaving(const Folder& folder) {
  const Voronoi flags({5, 5}, 6);
  const auto insetAt = [&](vec2 uv) {
    return flags.at(uv).toBorder + 0.015f * fractalNoise(uv, {20, 20}, 2, 7);
  };
  folder.save("paving.jpg", paint({512, 512}, [&](vec2 uv) {
                const vec3 chance = flags.at(uv).random;
                const vec3 stone =
                    mix(rgb(0x9a968e), rgb(0xbcaa90), chance.x) * (0.9f + 0.15f * chance.y);
                const vec3 joint = mix(rgb(0x4a443a), rgb(0x4c6a2c),
                                       smoothstep(-0.2f, 0.2f, noise(uv, {4, 4}, 8)));
                return mix(joint, stone, smoothstep(0.01f, 0.035f, insetAt(uv))) *
                       (1 + 0.14f * fractalNoise(uv, {14, 14}, 5, 9));
              }));
  folder.save("paving_normal.jpg", paintNormals({512, 512}, [&](vec2 uv) {
                return 0.007f * smoothstep(0.f, 0.07f, insetAt(uv)) +
                       0.003f * fractalNoise(uv, {12, 12}, 3, 10);
              }));
}

/// `p` is measured along the pool's surface from its middle.
vec3 mosaicColor(vec2 p) {
  constexpr float tile = 0.085f;
  const float ring = std::floor(length(p) / tile) + 0.5f;
  const float perRing = 8 * std::ceil(ring * 0.785f);
  const float along = (turnsOf(p) + 0.5f) * perRing;
  const Stone piece = stoneAt({along, length(p) / tile}, 1, static_cast<int>(perRing));

  // The pattern is read at each tile's middle: a sun, then waves, then a border.
  const float radius = ring * tile;
  const float turns = (std::floor(along) + 0.5f) / perRing;
  const float ray = abs(2 * glm::fract(turns * 8) - 1);
  vec3 color = mix(rgb(0x18a0c8), rgb(0x50d4d8), piece.chance.x);
  if (abs(radius - 1.5f - 0.1f * sinTurns(turns * 12)) < 0.09f) color = rgb(0xe0f8f4);
  if (radius < 1.25f - 0.6f * ray) color = rgb(0x1458b0);
  if (radius < 1 - 0.6f * ray) color = rgb(0xf4d060);
  if (radius > 1.85f && (radius < 1.95f || radius > 2.2f)) color = rgb(0x1458b0);
  color = mix(rgb(0x90c8d0), color * (0.88f + 0.2f * piece.chance.y),
              smoothstep(0.02f, 0.1f, piece.inset));

  const vec2 swirl(solidNoise({p * 3.f, 0}), solidNoise({p * 3.f, 4}));
  const float caustic = square(fade(0, 0.16f, solidCell({p * 3.f + 0.6f * swirl, 0.5f}).toBorder));
  return color * 0.85f + 0.22f * caustic * fade(2, 2.2f, length(p));
}

/// A basin that stands on Y = 0, for water of radius 2 at Y = 0.36.
void makePool(const Folder& folder) {
  const Curve profile{{2.42f, 0, 0, 0},     {2.41f, 0.26f, 0, 0}, {2.48f, 0.33f, 0, 0},
                      {2.46f, 0.45f, 0, 0}, {2.22f, 0.47f, 0, 0}, {2, 0.45f, 0, 0},
                      {1.96f, 0.3f, 0, 0},  {1.85f, 0.08f, 0, 0}, {1.4f, 0.03f, 0, 0},
                      {0.7f, 0.03f, 0, 0},  {0, 0.03f, 0, 0}};
  constexpr ivec2 quads{56, 20};
  constexpr float span = 6.6f;  // of the texture, over which the profile is laid out flat
  MeshData pool =
      sheet(quads, [&](vec2 uv) { return revolved(uv.x, profile.at(uv.y).x, profile.at(uv.y).y); });
  float unrolled = 0;
  for (int row = quads.y; row >= 0; --row) {
    unrolled += distance(profile.at(ratio(row, quads.y)), profile.at(ratio(row + 1, quads.y)));
    for (int column = 0; column <= quads.x; ++column) {
      pool.uvs[row * (quads.x + 1) + column] =
          0.5f + onCircle(ratio(column, quads.x)) * unrolled / span;
    }
  }
  folder.save("pool.obj", pool);
  folder.save("pool.jpg", paint({1024, 1024}, [](vec2 uv) {
                const vec2 p = (uv - 0.5f) * span;
                if (length(p) < 2.21f) return mosaicColor(p);
                const float course = (length(p) - 2.21f) / 0.66f;
                const Stone block = stoneAt(
                    {(turnsOf(p) + 0.5f) * 20 + 0.5f * std::floor(course), course}, 1.2f, 20);
                const vec3 stone = mix(rgb(0xd8c4a4), rgb(0xeee2cc), block.chance.x) *
                                   (1 + 0.1f * fractalNoise(uv, {30, 30}, 4, 11));
                return stone * mix(0.5f, 1.f, smoothstep(-0.01f, 0.025f, block.inset));
              }));
  MeshData water = sheet({quads.x, 1}, [](vec2 uv) { return revolved(uv.x, 2 - 2 * uv.y, 0.36f); });
  for (std::size_t i = 0; i < water.uvs.size(); ++i) {
    water.uvs[i] = 0.5f + 0.25f * vec2(water.positions[i].x, water.positions[i].z);
  }
  folder.save("pool_water.obj", water);
}

/// A brush for drips, whose alpha is the amount of paint. Up to a viscosity of 0.85 the blot is too
/// thin to run and keeps its shape, and only the beads on its lower side run.
Image paintSplat() {
  const Image shape = paint({256, 256}, [](vec2 uv) {
    const vec2 p = 2.f * uv - 1.f;
    float outside = length(p * vec2(0.85f, 1)) - 0.36f + 0.32f * solidNoise({3.f * p, 1.5f}, 2);
    for (int i = 0; i < 14; ++i) {
      const vec3 chance = random({i, 1, 12});
      const vec2 direction = onCircle(0.382f * static_cast<float>(i) + 0.06f * chance.x);
      const vec2 tip = direction * (0.45f + 0.42f * square(chance.y));
      const float radius = 0.02f + 0.065f * chance.z * (1 - 0.6f * chance.y);
      const float arm = distanceToSegment(p, vec2(0), tip) - 0.25f * radius;
      outside = smoothMin(outside, smoothMin(arm, distance(p, tip) - 0.8f * radius, 0.05f), 0.1f);
    }
    float bead = 0;
    for (int i = 0; i < 7; ++i) {
      const vec2 center = onCircle(0.56f + 0.38f * ratio(i, 6)) * vec2(0.46f, 0.33f);
      const float radius = 0.035f + 0.035f * random({i, 4, 12}).x;
      outside = smoothMin(outside, distance(p, center) - radius - 0.015f, 0.08f);
      bead = max(bead, fade(0, radius, distance(p, center)));
    }
    for (int i = 0; i < 44; ++i) {
      const vec3 chance = random({i, 2, 12});
      const vec2 droplet = onCircle(chance.x) * (0.5f + 0.45f * chance.y);
      outside = min(outside, distance(p, droplet) - 0.007f - 0.024f * square(chance.z));
    }
    return vec3(fade(-0.03f, 0, outside) *
                mix(0.11f + 0.06f * solidNoise({7.f * p, 0.5f}), 1.f, bead));
  });
  return withAlpha(Image(256, 256, softshade::Rgba8(255)), shape);
}

}  // namespace

void makeMasonry(const Folder& folder) {
  makeBricks(folder);
  makePaving(folder);
  makePool(folder);
  folder.save("splat.png", paintSplat());
}

}  // namespace generator
