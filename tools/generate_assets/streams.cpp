// Overlapping strips for Custom/Waterfall. A vertex's red is its strip's sideways speed, its green
// the speed along the strip, and its blue a fade towards the edges. V grows upstream.
#include "folder.h"
#include "sheets.h"

namespace generator {
namespace {

struct Strips {
  int count;
  int rows;
  vec2 tiling;
  /// `place` is from -1 to 1 across the strip, and from 0 at the source to 1 at the end.
  std::function<vec3(vec2 place, float share, vec3 chance)> pointAt;
  std::function<float(float downstream)> strengthAt;
};

MeshData meshOf(const Strips& strips) {
  MeshData mesh;
  for (int i = 0; i < strips.count; ++i) {
    const vec3 speeds = random({i, strips.count, 1});
    const vec3 offset = random({i, strips.count, 2});
    MeshData strip = sheet({2, strips.rows}, [&](vec2 uv) {
      const float share = ratio(2 * i + 1, 2 * strips.count);
      return strips.pointAt({2 * uv.x - 1, 1 - uv.y}, share, random({i, strips.count, 3}));
    });
    for (vec2& uv : strip.uvs) {
      strip.colors.emplace_back(speeds.x, speeds.y,
                                (1 - abs(2 * uv.x - 1)) * strips.strengthAt(1 - uv.y), 1);
      uv = uv * strips.tiling + vec2(offset);
    }
    append(mesh, strip);
  }
  return mesh;
}

/// Water that runs along -Z over a lip at (0, 5, 0) and lands at Y = 0. Rows are evenly spaced in
/// time, so the texture stretches as the water gains speed.
MeshData fall() {
  return meshOf({22,
                 14,
                 {0.45f, 1.6f},
                 [](vec2 place, float share, vec3 chance) {
                   const float time = 1.25f * place.y - 0.25f;
                   const float fallen = max(time, 0.f);
                   const float across =
                       (2 * share - 1) * 0.85f + place.x * (0.24f + 0.14f * chance.x);
                   return vec3(across * (1 + 0.35f * fallen),
                               4.97f + 0.08f * chance.y - 5.2f * square(fallen),
                               -time * (1.2f + 0.6f * chance.z));
                 },
                 [](float downstream) { return smoothstep(0.f, 0.2f, downstream); }});
}

/// Foam that spreads from the origin over Y = 0, and spray that leaps above it.
MeshData splash() {
  MeshData mesh = meshOf(
      {20,
       6,
       {0.5f, 0.9f},
       [](vec2 place, float share, vec3 chance) {
         const float radius = 0.2f + place.y * (2.2f + 1.3f * chance.x);
         return revolved(share + 0.06f * place.x, radius, 0.03f) * vec3(1.3f, 1, 1);
       },
       [](float downstream) { return fade(0.1f, 1.1f, downstream) * fade(0.9f, 1, downstream); }});
  append(mesh, meshOf({15,
                       5,
                       {0.6f, 0.5f},
                       [](vec2 place, float share, vec3 chance) {
                         const float across = (2 * share - 1) * 1.15f - 0.5f * place.x;
                         return vec3(
                             across * (1 + 0.7f * place.y),
                             place.y * (0.9f + 1.2f * chance.x) * (1 - 0.2f * square(across)),
                             -0.45f - 0.5f * place.y * chance.y);
                       },
                       [](float downstream) { return fade(0, 1, downstream); }}));
  return mesh;
}

/// The flames of a fireball one unit wide at the origin, which trail along +X.
MeshData flames() {
  return meshOf({14,
                 18,
                 {0.4f, 0.9f},
                 [](vec2 place, float share, vec3 chance) {
                   const float behind = square(place.y) * (5 + 4 * chance.x);
                   const float radius = (0.55f + 0.25f * chance.y) *
                                        std::sqrt(saturate(behind * 1.3f + 0.001f)) *
                                        (1 - 0.8f * square(place.y));
                   const vec2 around = radius * onCircle(share - 0.11f * place.x + 0.12f * place.y);
                   const float sway =
                       0.035f * square(behind) + 0.05f * behind * sinTurns(place.y + chance.z);
                   return vec3(behind - 0.62f, around.x + sway, around.y);
                 },
                 [](float downstream) { return fade(0.2f, 1, downstream); }});
}

}  // namespace

void makeStreams(const Folder& folder) {
  folder.save("waterfall.obj", fall());
  folder.save("splash.obj", splash());
  folder.save("flames.obj", flames());
}

}  // namespace generator
