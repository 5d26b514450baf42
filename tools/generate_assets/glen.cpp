// A pool under a cliff, to be seen from -Z. The water's level is Y = 0, and the stream leaves the
// cliff at (0, 5, 3.6).
#include "atlas.h"
#include "folder.h"
#include "sculpture.h"
#include "sheets.h"

namespace generator {
namespace {

float groundHeight(vec2 place) {
  const float fromPool =
      length((place - vec2(0, -1.5f)) / vec2(5, 7)) + 0.25f * solidNoise({place * 0.35f, 0});
  return -1.1f + 1.5f * smoothstep(0.45f, 1.05f, fromPool) + 0.1f * solidNoise({place * 0.7f, 3});
}

/// The foot of the cliff, which curves about the pool.
float cliffFoot(float x) { return 4.5f - 0.05f * square(x) + 0.00022f * square(square(x)); }

Sculpture sculptGlen() {
  Sculpture glen;
  int seed = 0;
  const auto addRock = [&](vec3 center, vec3 halfSize) {
    const vec3 chance = random({++seed, 0, 5});
    const Frame frame{center, eulerRotation((chance - 0.5f) * vec3(8, 50, 8))};
    glen.add(frame * boulder(vec3(0), halfSize, seed), 0.05f,
             mix(rgb(0x82848a), rgb(0xb0a088), chance.x));
  };

  glen.add({[](vec3 p) {
              return 0.8f * (p.y - groundHeight({p.x, p.z}));
            },
            {{-20, -2, -20}, {20, 1, 20}}},
           0, rgb(0xb8a47c));
  // A core, so that no sky shows between the blocks.
  glen.add({[](vec3 p) { return 0.7f * max(cliffFoot(p.x) + 0.5f + 0.2f * p.y - p.z, p.y - 4.6f); },
            {{-20, -2, 0}, {20, 5, 20}}},
           0, rgb(0x504a48));
  for (int tier = 0; tier < 4; ++tier) {
    for (int column = 0; column < 14; ++column) {
      const vec3 chance = random({tier, column, 6});
      const vec3 shape = random({tier, column, 7});
      const float side = column % 2 == 0 ? -1 : 1;
      const float x = side * (2 + 1.45f * ratio(column - column % 2, 2) + 0.6f * chance.x);
      const float y = 0.3f + 1.5f * static_cast<float>(tier) + 0.9f * (chance.y - 0.5f);
      const float z = cliffFoot(x) - 0.5f + 0.27f * y + 0.8f * (chance.z - 0.5f);
      addRock({x, y, z}, vec3(0.8f, 0.95f, 0.95f) + shape * vec3(0.3f, 0.5f, 0.3f));
    }
    for (const float x : {-0.7f, 0.7f}) {
      const float y = 4.28f - 1.4f * static_cast<float>(tier);
      addRock({x, y, tier == 0 ? 4.5f : 4.9f}, {0.95f, 0.72f, 0.95f});
    }
  }
  for (const vec4 rock : {vec4(-2.3f, 0.05f, 1.9f, 0.7f), vec4(2.4f, 0, 1.6f, 0.6f),
                          vec4(1.6f, -0.1f, 0.7f, 0.33f), vec4(-3.6f, 0.1f, 0.4f, 0.8f),
                          vec4(4.1f, 0.2f, 0.2f, 0.85f), vec4(-2.7f, -0.2f, -0.5f, 0.4f),
                          vec4(-3.7f, 0, -3.4f, 0.75f), vec4(-2.7f, -0.25f, -4, 0.45f),
                          vec4(3.3f, -0.1f, -3.2f, 0.65f), vec4(4.3f, 0.1f, -2.4f, 0.6f),
                          vec4(2.2f, -0.3f, -3.7f, 0.42f), vec4(-4.7f, 0.2f, -1.4f, 0.45f)}) {
    addRock(rock, rock.w * vec3(1.15f, 0.8f, 1));
  }
  return glen;
}

vec3 weathered(const Sculpture& glen, vec3 p, vec3 normal) {
  const float bedding = p.y + 0.08f * p.x + 0.25f * solidNoise(p * 0.7f, 2);
  const float strata = solidNoise({0.2f * p.x, 3.5f * bedding, 0.2f * p.z}, 3);
  const float mottle = solidNoise(p * 5.f, 3);
  const float stain = solidNoise(p * vec3(2.2f, 0.25f, 2.2f), 2);
  const SolidCell slab = solidCell(vec3(0.9f * p.x, 2 * bedding, 0.9f * p.z));
  const float crack = fade(0, 0.03f, slab.toBorder) * smoothstep(-0.1f, 0.2f, solidNoise(p * 1.3f));
  const float edge = saturate(1 + glen.distance(p - 0.12f * normal) / 0.12f);
  vec3 color = glen.color(p) * (0.9f + 0.16f * strata + 0.16f * stain + 0.2f * mottle +
                                0.2f * slab.random.x - 0.35f * crack + 0.7f * edge);

  const float sprayed = fade(1.1f, 2.4f, abs(p.x) + stain) * smoothstep(1.f, 2.5f, p.z);
  const float wet = max(sprayed, fade(0.08f, 0.2f, p.y));
  color *= mix(vec3(1), vec3(0.36f, 0.45f, 0.52f), wet);

  const float tufts = solidNoise(p * 9.f, 2);
  const float patches = solidNoise(p * 0.9f, 3);
  const vec3 moss = mix(rgb(0x34682a), rgb(0x8cac38), saturate(0.5f + patches + 0.8f * tufts));
  color = mix(color, moss,
              smoothstep(0.6f, 0.7f, normal.y + 0.6f * patches + 0.3f * tufts - square(sprayed)) *
                  smoothstep(0.15f, 0.3f, p.y + 0.15f * tufts));

  if (p.y < 0) {
    // Custom/Refraction has no tint, so the bed carries the water's colour and its caustics.
    const vec3 swirl(solidNoise(p * 1.5f), 0, solidNoise(p * 1.5f + 5.f));
    const float caustic =
        fade(0, 0.12f, solidCell(vec3(p.x, 0, p.z) * 1.8f + 0.7f * swirl).toBorder);
    const vec3 water = mix(rgb(0x58c8b0), rgb(0x0a6c84), smoothstep(0.1f, 1.15f, -p.y));
    color = mix(color, water + 0.1f * caustic, smoothstep(-0.15f, 0.35f, -p.y));
  }
  const float open = glen.openness(p, normalize(normal + vec3(0, 0.3f, 0)), 1.2f);
  return color * mix(vec3(0.3f, 0.33f, 0.42f), vec3(1.05f), open);
}

/// Four sprays of leaves in a row: dark, mid and light green, and autumn red.
Image paintLeaves() {
  const auto leafAt = [](vec2 uv) {
    const int spray = static_cast<int>(uv.x * 4);
    const vec2 p = 2.f * vec2(glm::fract(uv.x * 4), uv.y) - 1.f;
    vec2 found(0.5f, 0);  // brightness and cover
    for (int i = 0; i < 34; ++i) {
      const vec3 chance = random({i, spray, 8});
      const float turns = 0.382f * static_cast<float>(i);
      const vec2 axis = onCircle(turns + 0.2f * (chance.x - 0.5f));
      const vec2 offset = p - 0.72f * std::sqrt(1 - ratio(i, 34)) * onCircle(turns);
      const float across = offset.x * axis.y - offset.y * axis.x;
      const float cover =
          smoothstep(-0.015f, 0.015f, 0.105f - 2 * square(dot(offset, axis)) - abs(across));
      found = mix(found, vec2(0.7f * chance.y + (across > 0 ? 0.3f : 0.1f), 1), cover);
    }
    return found;
  };
  const std::vector<std::pair<vec3, vec3>> tints{{rgb(0x1c4a2c), rgb(0x3a7434)},
                                                 {rgb(0x36742c), rgb(0x68a238)},
                                                 {rgb(0x62982e), rgb(0xa8c848)},
                                                 {rgb(0xc83c20), rgb(0xf89a30)}};
  const Image colors = paint({512, 128}, [&](vec2 uv) {
    const auto [dark, light] = tints[static_cast<int>(uv.x * 4)];
    return mix(dark, light, leafAt(uv).x);
  });
  return withAlpha(colors, paint({512, 128}, [&](vec2 uv) { return vec3(leafAt(uv).y); }));
}

/// Cards of leaves whose normals are those of a ball, so that the bush is lit as one soft mass.
MeshData bush(vec3 center, float radius, bool autumn) {
  MeshData mesh;
  const int cards = 8 + static_cast<int>(42 * square(radius));
  for (int i = 0; i < cards; ++i) {
    const vec3 chance = random({i, 100 * center.x, 9});
    const float height = 1 - 1.5f * ratio(2 * i + 1, 2 * cards);
    const vec3 outwards =
        revolved(0.382f * static_cast<float>(i), std::sqrt(1 - square(height)), height);
    const vec3 place = outwards * vec3(1, 0.7f, 1) * radius * (0.55f + 0.4f * chance.x);
    const glm::mat3 axes = softshade::math::lookRotation(vec3(0, -0.3f, 1.2f) - outwards) *
                           eulerRotation({0, 0, 360 * chance.y});
    MeshData card = sheet(
        {1, 1}, [&](vec2 uv) { return center + place + axes * vec3(0.85f * (uv - 0.5f), 0); });
    const float spray =
        autumn ? 3 : std::floor(std::clamp(0.5f + 1.3f * height + chance.z, 0.f, 2.f));
    for (vec2& uv : card.uvs) uv.x = (uv.x + spray) / 4;
    card.normals.assign(4, normalize(outwards + vec3(0, 0.5f, 0)));
    append(mesh, card);
  }
  return mesh;
}

/// Bushes that rest on whatever lies under them.
MeshData plant(const Sculpture& glen) {
  MeshData mesh;
  const auto drop = [&](vec2 place, float radius, bool autumn) {
    vec3 center(place.x, 9, place.y);
    while (glen.distance(center) > 0.3f * radius) center.y -= 0.05f;
    append(mesh, bush(center, radius, autumn));
  };
  for (int i = 0; i < 44; ++i) {
    const vec3 chance = random({i, 0, 10});
    const float x = (i % 2 == 0 ? -1.f : 1.f) * (2.3f + 8.5f * ratio(i, 44));
    drop({x, cliffFoot(x) - 2.2f + 3.8f * chance.x}, 0.45f + 0.6f * chance.y, chance.z > 0.8f);
  }
  // Trees upstream, of which only the crowns can be seen.
  for (const vec3 crown : {vec3(-1.7f, 5.7f, 8), vec3(0.2f, 5.4f, 9), vec3(1.9f, 5.9f, 8)})
    append(mesh, bush(crown, 1.25f, false));
  drop({-5, -2.6f}, 0.7f, false);
  drop({5.2f, -1.4f}, 0.8f, true);
  return mesh;
}

}  // namespace

void makeGlen(const Folder& folder) {
  const Sculpture glen = sculptGlen();
  const Atlas atlas(glen.mesh(0.05f, 11000, {{-11, -1.6f, -7.5f}, {11, 8, 6.2f}}), 1792);
  folder.save("glen.obj", atlas.mesh());
  folder.save("glen.jpg",
              atlas.bake(1792, [&](vec3 p, vec3 normal) { return weathered(glen, p, normal); }));
  folder.save("glen_bushes.obj", plant(glen));
  folder.save("bush.obj", bush(vec3(0), 1.3f, false));
  folder.save("leaves.png", paintLeaves());
}

}  // namespace generator
