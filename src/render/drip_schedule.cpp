#include "render/drip_schedule.h"

#include <algorithm>
#include <tuple>

#include "scene/toml_text.h"
#include "softshade/core/error.h"
#include "softshade/core/limits.h"
#include "softshade/scene/pose.h"

namespace softshade {
namespace {

/// floor(time × rate). A time such as 0.7 or 1/60 may lie just short of its step as a float, so
/// the product is allowed the rounding of both its factors.
int stepsAt(float time, float stepsPerSecond) {
  const double steps = double{time} * stepsPerSecond * (1 + 0x1p-22);
  return static_cast<int>(std::clamp(steps, 0.0, limits::dripSteps + 1.0));
}

void addSplats(const Drip& drip, float time, std::vector<DripEvent>& events) {
  std::vector<Splat> splats = drip.splats;
  std::erase_if(splats, [&](const Splat& splat) { return splat.time > time; });
  std::ranges::stable_sort(splats, {}, &Splat::time);
  for (std::size_t i = 0; i < splats.size(); ++i) {
    events.push_back({stepsAt(splats[i].time, drip.stepsPerSecond), DripEvent::Landing{splats[i]}});
    if (!drip.stopTime) continue;
    const float dryTime = splats[i].time + *drip.stopTime;
    const float quietUntil = i + 1 < splats.size() ? splats[i + 1].time : time;
    if (dryTime > quietUntil) continue;
    events.push_back({stepsAt(dryTime, drip.stepsPerSecond), DripEvent::Drying()});
  }
}

/// A scene of one drip's flow and its animations, which is cheap to animate for each step.
Scene flowAlone(const std::string& name, const Drip& drip, std::span<const Animation> animations) {
  Scene scene;
  (scene.drips[name] = drip).splats.clear();
  for (const Animation& animation : animations) {
    const Path key = parseKey(animation.key);
    if (key.size() < 3 || key[0] != "drip" || key[1] != name || key[2] == "splats") continue;
    scene.animations.push_back(animation);
  }
  return scene;
}

void addFlows(Scene scene, float stepsPerSecond, int steps, std::vector<DripEvent>& events) {
  if (scene.animations.empty()) steps = std::min(steps, 1);
  for (int step = 0; step < steps; ++step) {
    scene.time = static_cast<float>(step + 1) / stepsPerSecond;
    const Drip drip = animated(scene).drips.begin()->second;
    const decltype(DripEvent::what) flow = DripEvent::Flow{drip.flowDirection, drip.flowingForce,
                                                           drip.viscosity, drip.horizontalSpread};
    if (step == 0 || events.back().what != flow) events.push_back({step, flow});
  }
}

}  // namespace

bool isSameSlot(const TextureSlot& a, const TextureSlot& b) {
  return std::tie(a.texture, a.tiling, a.offset, a.filter) ==
         std::tie(b.texture, b.tiling, b.offset, b.filter);
}

bool DripEvent::Landing::operator==(const Landing& other) const {
  const auto numbersOf = [](const Splat& it) {
    return std::tie(it.uv, it.radius, it.rotation, it.color, it.amount);
  };
  return numbersOf(splat) == numbersOf(other.splat) && isSameSlot(splat.brush, other.splat.brush);
}

DripSchedule::DripSchedule(const Scene& scene, const std::string& name,
                           std::span<const Animation> animations) {
  const Drip& drip = scene.drips.at(name);
  steps = stepsAt(scene.time, drip.stepsPerSecond);
  // Validation has seen the rate only as it is before any animation.
  if (steps > limits::dripSteps) {
    throw Error("drip." + name + ".steps_per_second: this frame takes more than the limit of " +
                std::to_string(limits::dripSteps) + " steps");
  }
  addSplats(drip, scene.time, events);
  addFlows(flowAlone(name, drip, animations), drip.stepsPerSecond, steps, events);
  std::ranges::stable_sort(events, {}, &DripEvent::step);
}

bool DripSchedule::continues(const DripSchedule& earlier) const {
  const auto [left, added] = std::ranges::mismatch(earlier.events, events);
  return left == earlier.events.end() &&
         (added == events.end() ? steps : added->step) >= earlier.steps;
}

}  // namespace softshade
