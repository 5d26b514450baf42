// Two panoramas, and a flat backdrop in the toon style.
#include "folder.h"
#include "shapes.h"

namespace generator {
namespace {

constexpr ivec2 panoramaSize{2048, 1024};

vec3 daySky(vec2 uv) {
  const float up = sinTurns(0.5f * uv.y - 0.25f);
  const vec3 haze = rgb(0xd4e8f4);
  if (up < 0) return mix(haze, rgb(0x6a7058), smoothstep(0.f, 0.15f, -up));
  const vec3 clear = mix(rgb(0x2c6cd0), haze, square(square(1 - up)));

  // A layer of cloud, brighter where there is less of it overhead.
  const auto cloudAt = [&](float height) {
    return solidNoise(
        {onCircle(uv.x) * std::sqrt(1 - square(min(height, 1.f))) * 2.4f / (height + 0.3f), 2.5f},
        5);
  };
  const float cloud = cloudAt(up);
  const float lit = saturate(0.75f + 2.2f * (cloud - cloudAt(up + 0.02f)) - 0.5f * cloud);
  return mix(clear, mix(rgb(0xa8bcdc), rgb(0xfffcf4), lit),
             smoothstep(0.04f, 0.24f, cloud) * smoothstep(0.f, 0.1f, up));
}

vec3 auroraSky(vec2 uv) {
  const float degrees = 180 * uv.y - 90;
  const auto around = [&](int cells, int octaves, int seed) {
    return fractalNoise({uv.x, 0.3f}, {cells, 1}, octaves, seed);
  };
  vec3 color = mix(rgb(0x0a1238), rgb(0x2c5c94), square(fade(-8, 34, degrees)));
  for (int curtain = 0; curtain < 3; ++curtain) {
    const float above =
        degrees - 7 - 4 * static_cast<float>(curtain) - 9 * around(9, 2, 30 + curtain);
    const float rays =
        0.75f + 0.5f * fractalNoise({uv.x + 0.0004f * above, 0.3f}, {130, 1}, 2, 40 + curtain);
    const float glow = smoothstep(-1.2f, 0.8f, above) * square(fade(-3, 16 * rays, above)) * rays;
    color += mix(rgb(0x18d890), rgb(0x9040e0), smoothstep(1.f, 8.f, above)) * glow * 0.6f *
             smoothstep(-0.3f, 0.3f, around(7, 1, 50 + curtain));
  }
  for (int range = 0; range < 2; ++range) {
    const float peak = (range == 0 ? 5.5f : 2.6f) * (1 - 1.5f * abs(around(22, 1, 60 + range)) +
                                                     0.4f * around(70, 3, 62 + range));
    const vec3 rock = range == 0 ? rgb(0x24487c) : rgb(0x142c58);
    const float snow =
        smoothstep(0.f, 0.3f, fractalNoise(uv, {170, 60}, 2, 64) + 0.12f * (degrees - peak) + 0.2f);
    const vec3 slope = mix(rgb(0x2a5488), rock + 0.1f * snow, smoothstep(-0.5f, 2.5f, degrees));
    color = mix(color, slope, fade(-0.1f, 0.1f, degrees - peak));
  }
  return mix(color, rgb(0x1c3c68), fade(-12, 0, degrees));
}

vec3 moonlitNight(vec2 uv) {
  const vec2 p = uv * vec2(2, 1);
  const auto inside = [](float distance) { return fade(-0.001f, 0.001f, distance); };
  vec3 color = mix(rgb(0x5a4498), rgb(0x141648), smoothstep(-0.1f, 0.9f, p.y));

  const vec3 star = random({floor(p * 16.f), 70});
  const vec2 fromStar = glm::abs(glm::fract(p * 16.f) - 0.2f - 0.6f * vec2(star));
  const float twinkle = std::sqrt(fromStar.x) + std::sqrt(fromStar.y);
  color =
      mix(color, rgb(0xfff4d8),
          fade(0.1f, 0.2f, twinkle - 0.3f * square(square(star.z))) * smoothstep(0.2f, 0.6f, p.y));

  const vec2 fromMoon = p - vec2(1.32f, 0.62f);
  color += rgb(0x4c5488) * square(fade(0.1f, 0.6f, length(fromMoon)));
  const float seas = smoothstep(0.1f, 0.13f, solidNoise({fromMoon * 9.f, 1.5f}, 2));
  color = mix(color, mix(rgb(0xf0ecd8), rgb(0xdcd8d0), seas), inside(length(fromMoon) - 0.25f));

  // Banks of cloud from far to near, each a row of discs with moonlight on their tops.
  for (int bank = 0; bank < 3; ++bank) {
    const float nearness = ratio(bank, 2);
    const auto outside = [&](vec2 q) {
      const auto level = [&](float x) { return 0.2f - 0.2f * nearness + 0.17f * square(x - 1); };
      float distance = q.y - level(q.x);
      for (int i = 0; i < 20; ++i) {
        const vec3 chance = random({i, bank, 71});
        const float x = 2.1f * ratio(i, 19) - 0.08f + 0.06f * chance.x;
        distance = min(distance, length(q - vec2(x, level(x) - 0.03f * chance.y)) - 0.05f -
                                     0.07f * square(chance.z));
      }
      return distance;
    };
    const vec3 shade =
        mix(rgb(0x6c60b0), rgb(0x34307c), nearness) * (1 + 0.9f * max(outside(p), -0.15f));
    color = mix(color, mix(shade + rgb(0x282424), shade, inside(outside(p + vec2(0.006f, 0.016f)))),
                inside(outside(p)));
  }
  return color;
}

}  // namespace

void makeSkies(const Folder& folder) {
  folder.save("sky_day.jpg", paint(panoramaSize, daySky));
  folder.save("sky_aurora.jpg", paint(panoramaSize, auroraSky));
  folder.save("night.jpg", paint({1536, 768}, moonlitNight));
}

}  // namespace generator
