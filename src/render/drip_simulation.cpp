#include "render/drip_simulation.h"

#include <array>
#include <cstring>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "softshade/core/math.h"

namespace softshade {
namespace {

constexpr glm::ivec2 defaultSize{1024, 1024};

float toggle(bool on) { return on ? 1 : 0; }

glm::vec2 normalizedOrZero(glm::dvec2 v) { return v == glm::dvec2(0) ? v : v / glm::length(v); }

/// The least amount that the stains' passes take for wet, as a byte.
int leastWetByte(float border) {
  int byte = 0;
  while (byte < 256 && static_cast<float>(byte) * (1 / 255.f) <= border) ++byte;
  return byte;
}

/// The texels under a splat, however it is turned.
Patch patchOf(const Splat& splat, glm::ivec2 size) {
  const glm::dvec2 center(splat.uv.x, 1.0 - splat.uv.y);
  const auto texelAt = [&](double radii) {
    return glm::ivec2(glm::clamp(center + radii * splat.radius, -1.0, 2.0) * glm::dvec2(size));
  };
  return Patch{texelAt(-1.42), texelAt(1.42)}.grownBy({1, 1});
}

struct Difference {
  Patch changed;
  bool dried = false;  // some texel was wet, and no longer is
};

Difference compare(PixelRows before, PixelRows after, Patch block, int leastWet) {
  // Rows of a fixed length, which the compiler turns into vectors.
  using Row = std::array<std::uint32_t, BlockSet::blockSide>;
  const int width = block.max.x - block.min.x;
  const auto rowOf = [&](PixelRows rows, int y) {
    Row row{};
    const std::byte* first = rows.top + y * rows.strideBytes + block.min.x * sizeof row[0];
    if (width == BlockSet::blockSide) {
      std::memcpy(row.data(), first, sizeof row);
    } else {
      std::memcpy(row.data(), first, width * sizeof row[0]);
    }
    return row;
  };
  const auto isWet = [&](std::uint32_t texel) { return static_cast<int>(texel >> 24) >= leastWet; };

  Patch changed{block.max, block.min};
  Row columnChanges{};
  std::uint32_t dried = 0;
  for (int y = block.min.y; y < block.max.y; ++y) {
    const Row old = rowOf(before, y);
    const Row now = rowOf(after, y);
    std::uint32_t rowChanges = 0;
    for (std::size_t x = 0; x < old.size(); ++x) {
      columnChanges[x] |= old[x] ^ now[x];
      rowChanges |= old[x] ^ now[x];
      dried |= (isWet(old[x]) ? ~0U : 0) & (isWet(now[x]) ? 0 : ~0U);
    }
    if (rowChanges == 0) continue;
    changed.min.y = std::min(changed.min.y, y);
    changed.max.y = y + 1;
  }
  for (int x = block.min.x; x < block.max.x; ++x) {
    if (columnChanges[x - block.min.x] == 0) continue;
    changed.min.x = std::min(changed.min.x, x);
    changed.max.x = x + 1;
  }
  return {changed, dried != 0};
}

}  // namespace

void DripSimulation::runUntil(float time, const Drip& drip, const TextureSlot& surfaceNormals) {
  const Settings settings{drip.size.value_or(defaultSize),
                          normalizedOrZero(drip.flowDirection),
                          drip.flowingForce,
                          drip.viscosity,
                          drip.horizontalSpread,
                          drip.normalScale,
                          drip.border,
                          drip.mixing};
  DripSchedule schedule(drip, time);
  // If this call fails midway, the next must not go on from there.
  const bool resumes = std::exchange(isResumable_, false) && settings == settings_ &&
                       isSameSlot(surfaceNormals, surfaceNormals_) && schedule.continues(done_);
  if (!resumes) restart(settings, surfaceNormals);

  int step = done_.steps;
  for (const DripEvent& event : std::span(schedule.events).subspan(done_.events.size())) {
    flow(event.step - step);
    step = event.step;
    event.splat ? paint(*event.splat) : dry();
  }
  flow(schedule.steps - step);

  stain(unstained_.take());
  for (Stain* layer : {&colorStain_, &normalStain_})
    layer->canvas.update(rasterizer_, layer->snapshot);
  done_ = std::move(schedule);
  isResumable_ = true;
}

void DripSimulation::restart(const Settings& settings, const TextureSlot& surfaceNormals) {
  settings_ = settings;
  surfaceNormals_ = surfaceNormals;
  done_ = {};
  isWet_ = false;
  lastColor_.reset();
  restless_ = unstained_ = BlockSet(settings.size);

  flowPass_.set("_NormalMap", surfaceNormals);
  flowPass_.set("_FlowDirection", glm::vec4(settings.flowDirection, 0, 0));
  flowPass_.set("_ScaleFactor", settings.flowingForce);
  flowPass_.set("_Viscosity", settings.viscosity);
  flowPass_.set("_HorizontalSpread", settings.horizontalSpread);
  flowPass_.set("_Overwrite", toggle(settings.mixing == DripMixing::Overwrite));
  paintPass_.set("_Subtractive", toggle(settings.mixing == DripMixing::Subtract));
  colorStain_.pass.set("_Subtractive", toggle(settings.mixing == DripMixing::Subtract));
  normalStain_.pass.set("_NormalScaleFactor", settings.normalScale);

  // VITIATE_Z stays within ±1.02 and VITIATE_X below 31 × the spread. Filtering adds a texel.
  const glm::dvec2 along = glm::abs(settings.flowDirection);
  const glm::dvec2 shift =
      (along * 1.02 + glm::dvec2(along.y, along.x) * (31.0 * settings.horizontalSpread)) *
      (double{settings.flowingForce} * settings.viscosity);
  reach_ = glm::min(shift + 1.01, glm::dvec2(settings.size));

  for (Stain* layer : {&colorStain_, &normalStain_}) {
    layer->pass.set("_Border", settings.border);
    layer->canvas.clear(settings.size);
    layer->snapshot.version = 0;
  }
  canvas_.clear(settings.size);
  for (PatchCanvas::Snapshot& snapshot : states_) {
    snapshot.version = 0;
    canvas_.update(rasterizer_, snapshot);
  }
}

void DripSimulation::flow(int steps) {
  for (; steps > 0 && isWet_ && !restless_.empty(); --steps) change(flowPass_, restless_.take());
}

void DripSimulation::paint(const Splat& splat) {
  if (settings_.mixing == DripMixing::Overwrite && lastColor_ != splat.color) {
    // All that flows takes the last colour, so liquid of the one before dries where it is.
    if (isWet_) dry();
    lastColor_ = splat.color;
    flowPass_.set("_FixedColor", splat.color);
    restless_.add({{0, 0}, settings_.size});
  }
  paintPass_.set("_Brush", splat.brush);
  paintPass_.set("_PaintUV", glm::vec4(splat.uv, 0, 0));
  paintPass_.set("_BrushScale", splat.radius);
  paintPass_.set("_BrushTurn", glm::vec4(math::cosDegrees(splat.rotation),
                                         math::sinDegrees(splat.rotation), 0, 0));
  paintPass_.set("_Color", splat.color);
  paintPass_.set("_HeightBlend", splat.amount);
  BlockSet covered(settings_.size);
  covered.add(patchOf(splat, settings_.size));
  change(paintPass_, covered.take());
  isWet_ = true;
}

void DripSimulation::dry() {
  BlockSet all(settings_.size);
  all.add({{0, 0}, settings_.size});
  change(dryPass_, all.take());
  isWet_ = false;
}

void DripSimulation::change(BoundMaterial& pass, std::span<const Patch> blocks) {
  const int next = 1 - current_;
  pass.set("_MainTex", samplerOf(state()));
  canvas_.draw(rasterizer_, pass, blocks);
  canvas_.update(rasterizer_, states_[next]);

  const PixelRows before = states_[current_].texture->rows();
  const PixelRows after = states_[next].texture->rows();
  const int leastWet = leastWetByte(settings_.border);
  std::vector<Patch> drying;
  for (const Patch& block : blocks) {
    const Difference difference = compare(before, after, block, leastWet);
    if (difference.changed.empty()) continue;
    restless_.add(difference.changed.grownBy(reach_));
    // A normal comes from the texels around it.
    unstained_.add(difference.changed.grownBy({1, 1}));
    if (difference.dried) drying.push_back(block);
  }
  stain(drying);
  current_ = next;
}

void DripSimulation::stain(std::span<const Patch> blocks) {
  for (Stain* layer : {&colorStain_, &normalStain_}) {
    layer->pass.set("_MainTex", samplerOf(state()));
    layer->canvas.draw(rasterizer_, layer->pass, blocks);
  }
}

}  // namespace softshade
