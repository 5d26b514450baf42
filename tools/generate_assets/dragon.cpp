// A dragon on a rock, facing +Z, with the four textures that Custom/Freeze takes.
#include <array>

#include "atlas.h"
#include "folder.h"
#include "sculpture.h"

namespace generator {
namespace {

constexpr vec3 scarlet = rgb(0xe0401c);
constexpr vec3 wine = rgb(0x8e1624);
constexpr vec3 cream = rgb(0xffd98a);
constexpr vec3 ivory = rgb(0xfff0d0);
constexpr vec3 amber = rgb(0xffa530);

vec3 hide(vec3 p) {
  const SolidCell scale = solidCell(p * 26.f);
  const vec3 color = mix(wine, scarlet, saturate(0.72f + 0.7f * solidNoise(p * 3.f)));
  return color * (0.93f + 0.16f * scale.random.x - 0.2f * fade(0, 0.12f, scale.toBorder));
}

/// A horn or claw, which pales from root to tip.
void addHorn(Sculpture& dragon, const Frame& frame, const Curve& curve, vec3 root = rgb(0xb0703c)) {
  dragon.add(frame * limb(curve), 0.012f, [=](vec3 p) {
    return mix(root, ivory, smoothstep(0.f, 0.7f, curve.nearest(frame.toLocal(p)).share));
  });
}

void addBody(Sculpture& dragon) {
  const Curve spine{{0, 1.52f, 0.46f, 0.1f},        {0, 1.43f, 0.27f, 0.11f},
                    {0, 1.22f, 0.22f, 0.13f},       {0, 0.99f, 0.31f, 0.155f},
                    {0, 0.73f, 0.24f, 0.235f},      {0, 0.53f, -0.05f, 0.215f},
                    {0, 0.4f, -0.36f, 0.19f},       {0, 0.27f, -0.68f, 0.135f},
                    {-0.08f, 0.12f, -1, 0.105f},    {-0.22f, 0.05f, -1.33f, 0.082f},
                    {-0.36f, 0.1f, -1.66f, 0.06f},  {-0.46f, 0.32f, -1.88f, 0.042f},
                    {-0.46f, 0.58f, -1.85f, 0.024f}};
  const auto backAt = [=](float share) {
    return normalize(cross(vec3(1, 0, 0), spine.directionAt(share)));
  };
  const auto bellyAt = [=](const Curve::Nearest& near) {
    return smoothstep(0.54f, 0.68f, -dot(normalize(near.offset), backAt(near.share)));
  };
  const auto grooveAt = [](const Curve::Nearest& near) {
    return square(square(2 * glm::fract(near.share * 36 + 0.25f) - 1));
  };
  const auto trunk = [=](vec3 p) {
    const Curve::Nearest near = spine.nearest(p);
    return near.distance -
           0.055f * spine.at(near.share).w * bellyAt(near) * (1 - 0.6f * grooveAt(near));
  };
  const Bounds bare = limb(spine).bounds;
  dragon.add({trunk, {bare.min - 0.02f, bare.max + 0.02f}}, 0, [=](vec3 p) {
    const Curve::Nearest near = spine.nearest(p);
    const float back = smoothstep(0.3f, 1.f, dot(normalize(near.offset), backAt(near.share)));
    return mix(mix(hide(p), wine, 0.5f * back), mix(cream, rgb(0xc06a28), square(grooveAt(near))),
               bellyAt(near));
  });

  for (int i = 0; i < 26; ++i) {
    const float share = 0.03f + 0.92f * ratio(i, 25);
    const vec4 joint = spine.at(share);
    const float height = 0.045f + 0.42f * min(joint.w, 0.17f);
    const vec3 root = vec3(joint) + backAt(share) * joint.w * 0.85f;
    const vec3 rise = backAt(share) * height;
    const vec3 sweep = spine.directionAt(share) * height;
    addHorn(dragon, {},
            {{root, 0.33f * height},
             {root + 0.6f * rise + 0.15f * sweep, 0.19f * height},
             {root + 1.1f * rise + 0.55f * sweep, 0.006f}},
            amber * 0.85f);
  }

  const std::vector<vec2> spade{{0, 0.03f}, {0.11f, -0.04f},  {0.085f, 0.09f},
                                {0, 0.27f}, {-0.085f, 0.09f}, {-0.11f, -0.04f}};
  const Shape blade{[=](vec3 p) {
                      const float edge = distanceToPolygon({p.y, p.z}, spade);
                      return smoothMax(edge, abs(p.x) - 0.008f + 0.3f * min(edge, 0.f), 0.008f);
                    },
                    {{-0.04f, -0.12f, -0.05f}, {0.04f, 0.12f, 0.28f}}};
  dragon.add(Frame{spine.at(0.99f), softshade::math::lookRotation(spine.directionAt(1))} * blade,
             0.02f, amber);
}

void addHead(Sculpture& dragon) {
  const Frame head{{0, 1.54f, 0.5f}, eulerRotation({-8, -12, 0}), 1.3f};
  dragon.add(head * ball({0, 0.005f, 0}, {0.105f, 0.095f, 0.125f}), 0.05f, hide);
  for (const float side : {-1.f, 1.f}) {
    dragon.add(head * limb({{0.025f * side, 0.005f, 0.06f, 0.062f},
                            {0.02f * side, -0.008f, 0.19f, 0.04f},
                            {0.016f * side, -0.008f, 0.28f, 0.036f}}),
               0.025f, hide);
    dragon.add(head * limb({{0.045f * side, -0.055f, -0.01f, 0.052f},
                            {0.03f * side, -0.115f, 0.11f, 0.028f},
                            {0.012f * side, -0.165f, 0.235f, 0.022f}}),
               0.03f, [=](vec3 p) {
                 const vec3 local = head.toLocal(p);
                 return mix(hide(p), cream, fade(-0.1f, -0.085f, local.y + 0.36f * local.z));
               });
  }
  dragon.add(head * limb({{0, -0.06f, 0.04f, 0.026f},
                          {0, -0.088f, 0.15f, 0.016f},
                          {0, -0.1f, 0.22f, 0.012f},
                          {0, -0.085f, 0.28f, 0.006f}}),
             0.01f, rgb(0xf0607a));
  addHorn(dragon, head,
          {{0, 0.02f, 0.25f, 0.02f}, {0, 0.06f, 0.255f, 0.012f}, {0, 0.095f, 0.235f, 0.004f}});

  for (const float side : {-1.f, 1.f}) {
    const Frame half{head.position, head.rotation * glm::mat3(side, 0, 0, 0, 1, 0, 0, 0, 1),
                     head.scale};
    const vec3 eye(0.068f, 0.036f, 0.075f);
    dragon.carve(half * ball(eye + vec3(0.025f, 0, 0.012f), {0.03f, 0.028f, 0.042f}), 0.015f,
                 0.35f * wine);
    dragon.add(half * ball(eye, {0.024f, 0.026f, 0.032f}), 0, [=](vec3 p) {
      const vec3 local = half.toLocal(p) - eye;
      const float slit = length(vec2((local.z - 0.013f) / 0.006f, local.y / 0.022f));
      return mix(rgb(0x200808), rgb(0xfff23a), smoothstep(0.8f, 1.2f, slit));
    });
    dragon.add(half * limb({{0.045f, 0.046f, 0.13f, 0.012f},
                            {0.072f, 0.072f, 0.07f, 0.02f},
                            {0.092f, 0.1f, -0.01f, 0.008f}}),
               0.02f, wine);
    dragon.add(half * ball({0.032f, 0.018f, 0.275f}, {0.02f, 0.018f, 0.026f}), 0.015f, hide);
    dragon.carve(half * ball({0.042f, 0.02f, 0.29f}, {0.012f, 0.009f, 0.014f}), 0.006f,
                 0.25f * wine);
    addHorn(dragon, half,
            {{0.05f, 0.06f, -0.03f, 0.036f},
             {0.085f, 0.12f, -0.14f, 0.03f},
             {0.11f, 0.15f, -0.26f, 0.019f},
             {0.115f, 0.23f, -0.36f, 0.004f}});
    addHorn(dragon, half,
            {{0.08f, 0.005f, -0.04f, 0.026f},
             {0.13f, 0.02f, -0.12f, 0.016f},
             {0.16f, 0.055f, -0.2f, 0.004f}},
            scarlet);
    addHorn(dragon, half,
            {{0.075f, -0.055f, -0.02f, 0.022f},
             {0.12f, -0.07f, -0.09f, 0.013f},
             {0.145f, -0.06f, -0.155f, 0.004f}},
            scarlet);
    for (int i = 0; i < 4; ++i) {
      const float t = ratio(i, 3);
      const float fang = i == 3 ? 0.052f : 0.03f;
      const vec3 upper = mix(vec3(0.05f, -0.035f, 0.14f), vec3(0.031f, -0.03f, 0.285f), t);
      const vec3 lower = mix(vec3(0.04f, -0.102f, 0.12f), vec3(0.018f, -0.153f, 0.24f), t);
      dragon.add(half * limb({{upper, 0.011f}, {upper - vec3(0, fang, 0), 0.004f}}), 0, ivory);
      dragon.add(half * limb({{lower, 0.009f}, {lower + fang * vec3(0, 0.8f, 0.3f), 0.004f}}), 0,
                 ivory);
    }
  }
}

void addFoot(Sculpture& dragon, const Frame& foot) {
  for (const float spread : {-32.f, 0.f, 32.f}) {
    const Frame toe{foot.position, foot.rotation * eulerRotation({0, spread, 0}), foot.scale};
    dragon.add(
        toe * limb({{0, 0, 0, 0.04f}, {0, 0.005f, 0.075f, 0.032f}, {0, -0.012f, 0.125f, 0.028f}}),
        0.015f, hide);
    addHorn(
        dragon, toe,
        {{0, -0.008f, 0.135f, 0.021f}, {0, -0.018f, 0.175f, 0.013f}, {0, -0.05f, 0.2f, 0.004f}});
  }
}

void addLegs(Sculpture& dragon) {
  for (const float side : {-1.f, 1.f}) {
    const float x = side;
    dragon.add(limb({{0.15f * x, 0.4f, -0.36f, 0.16f},
                     {0.24f * x, 0.37f, -0.22f, 0.15f},
                     {0.32f * x, 0.33f, -0.05f, 0.08f}}),
               0.035f, hide);
    dragon.add(limb({{0.32f * x, 0.32f, -0.05f, 0.075f}, {0.3f * x, 0.12f, -0.32f, 0.05f}}), 0.03f,
               hide);
    dragon.add(limb({{0.3f * x, 0.11f, -0.33f, 0.05f}, {0.33f * x, 0.05f, -0.14f, 0.048f}}), 0.02f,
               hide);
    addFoot(dragon, {{0.33f * x, 0.05f, -0.13f}, eulerRotation({0, 18 * x, 0}), 1.1f});

    // One forefoot stands and the other claws the air.
    const bool raised = side > 0;
    const vec3 elbow = raised ? vec3(0.25f, 0.56f, 0.45f) : vec3(-0.25f, 0.42f, 0.2f);
    const vec3 wrist = raised ? vec3(0.2f, 0.72f, 0.72f) : vec3(-0.21f, 0.07f, 0.36f);
    const vec3 shoulder(0.17f * x, 0.74f, 0.25f);
    dragon.add(limb({{shoulder, 0.115f},
                     {mix(shoulder, elbow, 0.45f) + vec3(0.02f * x, 0, 0), 0.098f},
                     {elbow, 0.06f}}),
               0.04f, hide);
    dragon.add(limb({{elbow, 0.06f}, {mix(elbow, wrist, 0.3f), 0.068f}, {wrist, 0.044f}}), 0.02f,
               hide);
    addFoot(dragon, {wrist + vec3(0, -0.02f, 0.01f), eulerRotation({raised ? 35 : 0, 8 * x, 0})});
  }
}

/// A wing is drawn flat, with X outwards from the shoulder, and then cupped.
void addWing(Sculpture& dragon, const Frame& frame) {
  const vec3 elbow(0.36f, 0.12f, 0);
  const vec3 wrist(0.42f, 0.68f, 0);
  const std::array<Curve, 4> fingers{
      Curve{{wrist, 0.034f}, {0.95f, 0.92f, 0, 0.026f}, {1.6f, 0.84f, 0, 0.012f}},
      Curve{{wrist, 0.03f}, {0.98f, 0.63f, 0, 0.022f}, {1.46f, 0.28f, 0, 0.012f}},
      Curve{{wrist, 0.03f}, {0.84f, 0.37f, 0, 0.022f}, {1.08f, -0.1f, 0, 0.012f}},
      Curve{{wrist, 0.028f}, {0.58f, 0.22f, 0, 0.021f}, {0.6f, -0.27f, 0, 0.012f}}};
  Sculpture bones;
  bones.add(limb({{0, 0, 0, 0.08f}, {0.17f, 0.04f, 0, 0.064f}, {elbow, 0.044f}}));
  bones.add(limb({{elbow, 0.044f}, {0.37f, 0.36f, 0, 0.042f}, {wrist, 0.036f}}), 0.02f);
  for (const Curve& finger : fingers) bones.add(limb(finger), 0.015f);

  std::vector<vec2> outline{{0, 0}, {0.2f, 0.17f}, {0.32f, 0.38f}};
  for (const vec4 point : fingers[0].points()) outline.emplace_back(point);
  for (std::size_t i = 1; i <= fingers.size(); ++i) {
    const vec2 from = outline.back();
    const vec2 to = i < fingers.size() ? vec2(fingers[i].at(1)) : vec2(-0.02f, -0.3f);
    const vec2 inwards(to.y - from.y, from.x - to.x);
    for (int step = 1; step <= 8; ++step) {
      const float t = ratio(step, 8);
      outline.push_back(mix(from, to, t) + inwards * t * (1 - t));
    }
  }

  const auto flattened = [](vec3 p) {
    return p - vec3(0, 0, 0.12f * square(p.x - 0.5f) + 0.22f * square(p.y - 0.3f) - 0.05f);
  };
  const auto wing = [=](vec3 cupped) {
    const vec3 p = flattened(cupped);
    const float edge = distanceToPolygon(p, outline);
    const float slack = smoothstep(-0.05f, 0.26f, bones.distance({p.x, p.y, 0}));
    const float skin = smoothMax(edge, abs(p.z + 0.045f * slack) - 0.011f, 0.012f);
    return 0.92f * smoothMin(bones.distance(p), skin, 0.012f);
  };
  dragon.add(frame * Shape{wing, {{-0.1f, -0.35f, -0.15f}, {1.65f, 1, 0.25f}}}, 0.05f,
             [=](vec3 point) {
               const vec3 p = flattened(frame.toLocal(point));
               const float fromBone = bones.distance({p.x, p.y, 0});
               const float vein = fade(0, 0.05f, solidCell(vec3(p.x * 7, p.y * 9, 0)).toBorder);
               const float glow =
                   smoothstep(0.f, 0.16f, fromBone) * (0.45f + 0.55f * length(vec2(p - wrist)));
               const vec3 skin = mix(scarlet, amber, saturate(glow) * (1 - 0.25f * vein));
               return mix(0.85f * hide(point), skin, smoothstep(-0.004f, 0.008f, fromBone));
             });
  addHorn(dragon, frame,
          {{wrist, 0.032f}, {0.37f, 0.78f, 0, 0.02f}, {0.29f, 0.83f, 0.02f, 0.004f}});
}

void addRock(Sculpture& dragon) {
  const auto stone = [](vec3 p) {
    return mix(rgb(0x4a4650), rgb(0x8a7c74), saturate(0.55f + p.y + 0.6f * solidNoise(p * 6.f, 4)));
  };
  dragon.add(boulder({0, -0.17f, 0.08f}, {0.58f, 0.3f, 0.62f}, 3), 0, stone);
  dragon.add(boulder({-0.05f, -0.28f, -0.66f}, {0.46f, 0.24f, 0.4f}, 5), 0.01f, stone);
  dragon.add(boulder({0.12f, -0.32f, 0.66f}, {0.36f, 0.17f, 0.28f}, 8), 0.01f, stone);
  dragon.add(boulder({0.55f, -0.37f, -0.3f}, {0.2f, 0.14f, 0.28f}, 9), 0.01f, stone);
  dragon.add(boulder({-0.1f, -0.36f, -1.15f}, {0.3f, 0.15f, 0.24f}, 12), 0.01f, stone);
  dragon.carve(box({0, 0.51f, 0}, {2, 0.5f, 2}, 0), 0.03f);
  dragon.carve(box({0, -0.92f, 0}, {2, 0.5f, 2}, 0), 0.01f);
}

SolidCell shardAt(vec3 p) { return solidCell(p * vec3(5, 3.2f, 5)); }
SolidCell chipAt(vec3 p) { return solidCell(p * vec3(13, 8, 13)); }

/// Deep blue in the hollows and where the dragon is thick, and pale where light would get through.
vec3 iceColor(const Sculpture& dragon, vec3 p, vec3 normal) {
  const SolidCell shard = shardAt(p);
  const SolidCell chip = chipAt(p);
  const auto thinnerThan = [&](float depth) {
    return saturate(1 + dragon.distance(p - depth * normal) / depth);
  };
  const float clarity = 0.8f * dragon.openness(p, normal, 0.3f) - 0.42f +
                        0.27f * thinnerThan(0.024f) + 0.12f * thinnerThan(0.15f) +
                        0.15f * normal.y + 0.25f * solidNoise(p * vec3(5, 2, 5), 2) +
                        0.55f * dot(shard.fromSite, shard.random - 0.5f) +
                        0.12f * dot(chip.fromSite, chip.random - 0.5f);
  vec3 color = mix(rgb(0x08348c), rgb(0x2c9ce4), saturate(2 * clarity + 0.1f));
  color = mix(color, rgb(0xa8f0ff), saturate(2 * clarity - 0.9f));
  const float crack =
      0.65f * fade(0, 0.022f, shard.toBorder) + 0.25f * fade(0, 0.12f, shard.toBorder);
  const float hairline = 0.3f * fade(0, 0.045f, chip.toBorder);
  const float stress = solidNoise(p * 4.f + 9.f);
  return mix(color, rgb(0xdcfaff),
             crack * smoothstep(-0.1f, 0.25f, stress) + hairline * fade(-0.3f, -0.05f, stress));
}

/// Each facet is tilted and a little hollow, so that a highlight slides across it.
vec3 iceNormal(vec3 p, vec3) {
  const auto slopeOf = [](const SolidCell& cell) {
    return vec2(cell.random) - 0.5f +
           0.7f * vec2(cell.fromSite.x + cell.fromSite.z, cell.fromSite.y);
  };
  return softshade::procedural::normalColor(0.55f * slopeOf(shardAt(p)) +
                                            0.25f * slopeOf(chipAt(p)));
}

/// The ice creeps from the tail to the snout, a crystal at a time.
vec3 freezingOrder(vec3 p, vec3) {
  const float reach = 0.59f + 0.25f * p.z + 0.12f * (p.y - 0.7f) + 0.1f * solidNoise(p * 3.5f, 2);
  return vec3(std::clamp(reach + 0.05f * (chipAt(p).random.z - 0.5f), 0.06f, 1.f));
}

}  // namespace

void makeDragon(const Folder& folder) {
  Sculpture dragon;
  addRock(dragon);
  addBody(dragon);
  addLegs(dragon);
  addHead(dragon);
  addWing(dragon, {{0.13f, 0.86f, 0.02f}, eulerRotation({0, 80, 15})});
  addWing(dragon, {{-0.13f, 0.86f, 0.02f},
                   eulerRotation({-14, -42, 8}) * glm::mat3(-1, 0, 0, 0, 1, 0, 0, 0, 1)});

  const Atlas atlas(dragon.mesh(0.006f, 20000), 1024);

  folder.save("dragon.obj", atlas.mesh());
  folder.save("dragon.jpg", atlas.bake(1024, [&](vec3 p, vec3 normal) {
    return dragon.color(p) *
           mix(vec3(0.3f, 0.2f, 0.3f), vec3(1.05f), dragon.openness(p, normal, 0.25f));
  }));
  folder.save("dragon_ice.jpg",
              atlas.bake(1024, [&](vec3 p, vec3 normal) { return iceColor(dragon, p, normal); }));
  folder.save("dragon_ice_normal.jpg", atlas.bake(1024, iceNormal));
  folder.save("dragon_dissolve.png", atlas.bake(640, freezingOrder));
}

}  // namespace generator
