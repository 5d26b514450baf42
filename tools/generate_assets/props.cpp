// Small things that dress the scenes.
#include "atlas.h"
#include "folder.h"
#include "sculpture.h"
#include "sheets.h"

namespace generator {
namespace {

/// Gives each triangle its own flat normal.
MeshData faceted(const MeshData& smooth) {
  MeshData mesh;
  for (std::size_t i = 0; i < smooth.indices.size(); i += 3) {
    const auto corner = [&](int k) { return smooth.positions[smooth.indices[i + k]]; };
    const vec3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
    if (length(area) < 1e-7f) continue;
    append(mesh, {.positions = {corner(0), corner(1), corner(2)},
                  .normals = std::vector(3, normalize(area)),
                  .uvs = {smooth.uvs[smooth.indices[i]], smooth.uvs[smooth.indices[i + 1]],
                          smooth.uvs[smooth.indices[i + 2]]},
                  .indices = {0, 1, 2}});
  }
  return mesh;
}

/// Six-sided spikes, the tallest one unit high.
MeshData cluster(const Frame& place) {
  MeshData mesh;
  for (int i = 0; i < 12; ++i) {
    const vec3 chance = random({i, 0, 20});
    const float outwards = std::sqrt(ratio(i, 11));
    const Frame frame{vec3(0), eulerRotation({50 * outwards, 137.5f * static_cast<float>(i), 0}),
                      (1 - 0.6f * outwards) * (1 - 0.3f * chance.x * outwards)};
    append(mesh, sheet({6, 2}, [&](vec2 uv) {
             const vec2 profile = uv.y < 0.5f
                                      ? mix(vec2(0.07f, -0.1f), vec2(0.115f, 0.72f), 2 * uv.y)
                                      : mix(vec2(0.115f, 0.72f), vec2(0, 1), 2 * uv.y - 1);
             return place.toWorld(frame.toWorld(revolved(uv.x + chance.y, profile.x, profile.y) +
                                                vec3(0, 0, 0.25f * outwards)));
           }));
  }
  return faceted(mesh);
}

/// Clusters on Y = 0, about a clearing for the dragon.
MeshData crystals() {
  MeshData mesh;
  // Each is X, height, Z and a lean in degrees.
  for (const vec4 spot :
       {vec4(3.15f, 1.7f, 0.7f, -8), vec4(1.6f, 0.5f, -0.7f, -14), vec4(-2.45f, 1.25f, 0.9f, 10),
        vec4(-1.5f, 0.42f, -0.8f, 16), vec4(-2.6f, 0.8f, 5, 0), vec4(4.2f, 0.7f, 6, 5)}) {
    const glm::mat3 turned = eulerRotation({0, 0, spot.w}) * eulerRotation({0, 100 * spot.x, 0});
    append(mesh, cluster({{spot.x, 0, spot.z}, turned, spot.y}));
  }
  return mesh;
}

void addCan(Sculpture& cans, const Frame& frame, vec3 paintColor) {
  const auto tin = [](vec3 p) {
    const float radius = length(vec2(p.x, p.z));
    const float wall = smoothMax(radius - 0.12f, abs(p.y - 0.14f) - 0.14f, 0.008f);
    const float rims = length(vec2(radius - 0.118f, abs(p.y - 0.14f) - 0.133f)) - 0.009f;
    return min(smoothMax(wall, min(0.108f - radius, p.y - 0.235f), 0.006f), rims);
  };
  cans.add(frame * Shape{tin, {{-0.14f, -0.01f, -0.14f}, {0.14f, 0.3f, 0.14f}}}, 0,
           [=](vec3 point) {
             const vec3 p = frame.toLocal(point);
             const float run =
                 0.26f - 0.3f * max(0.f, solidNoise(vec3(p.x, 0, p.z) * 38.f + frame.position));
             const bool inside = length(vec2(p.x, p.z)) < 0.11f && p.y > 0.1f;
             if (inside || p.y > run || abs(p.y - 0.1f) < 0.035f) return paintColor;
             return abs(p.y - 0.13f) < 0.1f ? rgb(0xf0ece0) : rgb(0xa0a6b0);
           });
}

/// Three cans of paint on Y = 0, one of them spilt.
void makeCans(const Folder& folder) {
  constexpr vec3 yellow = rgb(0xffd21e);
  Sculpture cans;
  addCan(cans, {{0, 0, 0}}, rgb(0x10c0e8));
  addCan(cans, {{0.25f, 0, -0.1f}, glm::mat3(1), 0.8f}, rgb(0xf02890));
  addCan(cans, {{-0.2f, 0.114f, -0.08f}, eulerRotation({-90, 50, 0}), 0.9f}, yellow);
  for (const vec3 puddle : {vec3(-0.42f, 0.09f, -0.26f), vec3(-0.56f, 0.14f, -0.32f),
                            vec3(-0.75f, 0.09f, -0.28f), vec3(-0.46f, 0.07f, -0.43f)}) {
    cans.add(ball({puddle.x, 0, puddle.z}, {puddle.y, 0.014f, 0.8f * puddle.y}), 0.01f, yellow);
  }
  const Atlas atlas(cans.mesh(0.004f, 2400), 384);
  folder.save("cans.obj", atlas.mesh());
  folder.save("cans.jpg", atlas.bake(384, [&](vec3 p, vec3) { return cans.color(p); }));
}

}  // namespace

void makeProps(const Folder& folder) {
  folder.save("crystals.obj", crystals());
  makeCans(folder);
}

}  // namespace generator
