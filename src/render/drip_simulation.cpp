#include "render/drip_simulation.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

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

void DripSimulation::run(DripSchedule schedule, const Drip& drip,
                         const TextureSlot& surfaceNormals) {
  const Settings settings{drip.size.value_or(defaultSize), drip.normalScale, drip.border,
                          drip.mixing};
  // If this call fails midway, the next must not go on from there.
  const bool resumes = std::exchange(isResumable_, false) && settings == settings_ &&
                       isSameSlot(surfaceNormals, surfaceNormals_) && schedule.continues(done_);
  if (!resumes) restart(settings, surfaceNormals);

  int step = done_.steps;
  for (const DripEvent& event : std::span(schedule.events).subspan(done_.events.size())) {
    flow(event.step - step);
    step = event.step;
    std::visit([&](const auto& what) { apply(what); }, event.what);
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
  touched_ = {};
  restless_ = unstained_ = BlockSet(settings.size);

  flowPass_.set("_NormalMap", surfaceNormals);
  flowPass_.set("_Overwrite", toggle(settings.mixing == DripMixing::Overwrite));
  paintPass_.set("_Subtractive", toggle(settings.mixing == DripMixing::Subtract));
  colorStain_.pass.set("_Subtractive", toggle(settings.mixing == DripMixing::Subtract));
  normalStain_.pass.set("_NormalScaleFactor", settings.normalScale);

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

void DripSimulation::apply(const DripEvent::Landing& landing) {
  const Splat& splat = landing.splat;
  if (settings_.mixing == DripMixing::Overwrite && lastColor_ != splat.color) {
    // All that flows takes the last colour, so liquid of the one before dries where it is.
    if (isWet_) apply(DripEvent::Drying());
    lastColor_ = splat.color;
    flowPass_.set("_FixedColor", splat.color);
    stir();
  }
  paintPass_.set("_Brush", splat.brush);
  paintPass_.set("_PaintUV", glm::vec4(splat.uv, 0, 0));
  paintPass_.set("_BrushScale", splat.radius);
  paintPass_.set("_BrushTurn", glm::vec4(math::cosDegrees(splat.rotation),
                                         math::sinDegrees(splat.rotation), 0, 0));
  paintPass_.set("_Color", splat.color);
  paintPass_.set("_HeightBlend", splat.amount);
  change(paintPass_, blocksUnder(patchOf(splat, settings_.size)));
  isWet_ = true;
}

void DripSimulation::apply(DripEvent::Drying) {
  change(dryPass_, blocksUnder(touched_));
  isWet_ = false;
}

void DripSimulation::apply(const DripEvent::Flow& flow) {
  const glm::vec2 direction = normalizedOrZero(flow.direction);
  flowPass_.set("_FlowDirection", glm::vec4(direction, 0, 0));
  flowPass_.set("_ScaleFactor", flow.force);
  flowPass_.set("_Viscosity", flow.viscosity);
  flowPass_.set("_HorizontalSpread", flow.horizontalSpread);

  // VITIATE_Z stays within ±1.02 and VITIATE_X below 31 × the spread. Filtering adds a texel.
  const glm::dvec2 along = glm::abs(direction);
  const glm::dvec2 aside(along.y, along.x);
  const glm::dvec2 shift = (along * 1.02 + aside * (31.0 * flow.horizontalSpread)) *
                           (double{flow.force} * flow.viscosity);
  reach_ = glm::min(shift + 1.01, glm::dvec2(settings_.size));
  updatesDryTexels_ = flow.viscosity > 1;
  stir();
}

void DripSimulation::stir() {
  // Far from any liquid all is 0, and stays so unless it is overwritten with a colour.
  const bool reachesAll = updatesDryTexels_ && settings_.mixing == DripMixing::Overwrite;
  restless_.add(reachesAll ? Patch{{0, 0}, settings_.size} : touched_.grownBy(reach_));
}

std::vector<Patch> DripSimulation::blocksUnder(Patch patch) const {
  BlockSet blocks(settings_.size);
  blocks.add(patch);
  return blocks.take();
}

void DripSimulation::change(BoundMaterial& pass, std::span<const Patch> blocks) {
  const int next = 1 - current_;
  pass.set("_MainTex", samplerOf(state()));
  canvas_.draw(rasterizer_, pass, blocks);
  canvas_.update(rasterizer_, states_[next]);

  const PixelRows before = states_[current_].texture->rows();
  const PixelRows after = states_[next].texture->rows();
  const int leastWet = leastWetByte(settings_.border);
  std::vector<Difference> differences(blocks.size());
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, blocks.size(), 64), [&](auto range) {
      for (std::size_t i = range.begin(); i < range.end(); ++i) {
        differences[i] = compare(before, after, blocks[i], leastWet);
      }
    });
  });

  std::vector<Patch> drying;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Difference& difference = differences[i];
    if (difference.changed.empty()) continue;
    touched_ = touched_.joinedWith(difference.changed);
    restless_.add(difference.changed.grownBy(reach_));
    // A normal comes from the texels around it.
    unstained_.add(difference.changed.grownBy({1, 1}));
    if (difference.dried) drying.push_back(blocks[i]);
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
