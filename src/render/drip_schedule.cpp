#include "render/drip_schedule.h"

#include <algorithm>
#include <tuple>

namespace softshade {
namespace {

/// floor(time × rate). A time such as 0.7 or 1/60 may lie just short of its step as a float, so
/// the product is allowed the rounding of both its factors.
int stepsAt(float time, float stepsPerSecond) {
  return static_cast<int>(std::max(0.0, double{time} * stepsPerSecond * (1 + 0x1p-22)));
}

}  // namespace

bool isSameSlot(const TextureSlot& a, const TextureSlot& b) {
  return std::tie(a.texture, a.tiling, a.offset, a.filter) ==
         std::tie(b.texture, b.tiling, b.offset, b.filter);
}

bool DripEvent::operator==(const DripEvent& other) const {
  if (step != other.step || splat.has_value() != other.splat.has_value()) return false;
  const auto numbersOf = [](const Splat& it) {
    return std::tie(it.uv, it.radius, it.rotation, it.color, it.amount);
  };
  return !splat || !other.splat ||
         (numbersOf(*splat) == numbersOf(*other.splat) &&
          isSameSlot(splat->brush, other.splat->brush));
}

DripSchedule::DripSchedule(const Drip& drip, float time)
    : steps(stepsAt(time, drip.stepsPerSecond)) {
  std::vector<Splat> splats = drip.splats;
  std::erase_if(splats, [&](const Splat& splat) { return splat.time > time; });
  std::ranges::stable_sort(splats, {}, &Splat::time);
  for (std::size_t i = 0; i < splats.size(); ++i) {
    events.push_back({stepsAt(splats[i].time, drip.stepsPerSecond), splats[i]});
    if (!drip.stopTime) continue;
    const float dryTime = splats[i].time + *drip.stopTime;
    const float quietUntil = i + 1 < splats.size() ? splats[i + 1].time : time;
    if (dryTime <= quietUntil) events.push_back({stepsAt(dryTime, drip.stepsPerSecond)});
  }
}

bool DripSchedule::continues(const DripSchedule& earlier) const {
  const auto [left, added] = std::ranges::mismatch(earlier.events, events);
  return left == earlier.events.end() &&
         (added == events.end() ? steps : added->step) >= earlier.steps;
}

}  // namespace softshade
