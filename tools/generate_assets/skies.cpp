// Two panoramas, and a flat backdrop in the toon style.
#include "folder.h"
#include "shapes.h"

namespace generator {
namespace {

vec3 daySky(vec2 uv) {
  const float up = sinTurns(0.5f * uv.y - 0.25f);
  const vec3 haze = rgb(0xd4e8f4);
  if (up < 0) {
    const float patches =
        solidNoise({onCircle(uv.x) * std::sqrt(1 - square(up)) * 3.f / (0.15f - up), 0.5f}, 2);
    return mix(haze, mix(rgb(0x988c80), rgb(0x585048), -up) * (1 + 0.25f * patches),
               smoothstep(0.f, 0.06f, -up));
  }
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

/// The lower half mirrors the upper, as a frozen lake would.
vec3 auroraSky(vec2 uv) {
  const float degrees = abs(180 * uv.y - 90);
  const auto around = [&](int cells, int octaves, int seed) {
    return fractalNoise({uv.x, 0.3f}, {cells, 1}, octaves, seed);
  };
  vec3 color = mix(rgb(0x060a28), rgb(0x1c4478), square(fade(-8, 28, degrees)));
  for (int curtain = 0; curtain < 3; ++curtain) {
    const float above =
        degrees - 8 - 4.5f * static_cast<float>(curtain) - 11 * around(11, 2, 30 + curtain);
    const float rays =
        0.75f + 0.5f * fractalNoise({uv.x + 0.0004f * above, 0.3f}, {130, 1}, 2, 40 + curtain);
    const float glow = smoothstep(-1.2f, 0.8f, above) * square(fade(-4, 13 * rays, above)) * rays;
    color += mix(rgb(0x18d890), rgb(0x9040e0), smoothstep(1.f, 8.f, above)) * glow * 0.85f *
             smoothstep(-0.3f, 0.3f, around(7, 1, 50 + curtain));
  }
  for (int range = 0; range < 2; ++range) {
    const auto ridgeAt = [&](float u) {
      const auto peaks = [&](int count) {
        const float place =
            glm::fract(u + 0.02f * noise({u, 0.3f}, {13, 1}, 60)) * static_cast<float>(count);
        return (1 - abs(2 * glm::fract(place) - 1)) * (0.3f + 0.7f * random({place, count, 60}).x);
      };
      return (range == 0 ? 4.6f : 1.8f) *
             (0.3f + peaks(19 + 8 * range) + 0.3f * peaks(53) + 0.07f * peaks(170));
    };
    const float below = ridgeAt(uv.x) - degrees;
    // Moonlight falls on the left of each spur, and spurs wander as they descend.
    const float spur = uv.x + 0.004f * below * fractalNoise(uv, {50, 70}, 3, 64);
    const float lit = smoothstep(-0.05f, 0.1f, ridgeAt(spur + 0.002f) - ridgeAt(spur - 0.002f));
    const vec3 snow = range == 0 ? mix(rgb(0x1e3c70), rgb(0x4470a8), lit)
                                 : mix(rgb(0x142c58), rgb(0x2c5084), lit);
    color = mix(color, mix(rgb(0x1c4070), snow, smoothstep(-0.5f, 3.f, degrees)),
                smoothstep(-0.06f, 0.06f, below));
  }
  return color * (uv.y < 0.5f ? 0.8f : 1);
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
  folder.save("sky_day.jpg", paint({2048, 1024}, daySky));
  folder.save("sky_aurora.jpg", paint({3072, 1536}, auroraSky));
  folder.save("night.jpg", paint({1536, 768}, moonlitNight));
}

}  // namespace generator
