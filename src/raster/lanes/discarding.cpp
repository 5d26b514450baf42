#include "raster/lanes/discarding.h"

#include <algorithm>

#include "raster/lanes/depth_test.h"
#include "raster/lanes/planes.h"
#include "softshade/shading/interpolation.h"

namespace softshade::hlsl {
namespace {

/// The samples of a stamp that are not discarded, and pass.
std::uint64_t testDepth(const Tile& tile, const PassState& state, const Stamp& stamp,
                        std::uint32_t discarded, const Interpolator& pixels) {
  const int samples = tile.settings.samples;
  std::uint64_t coverage = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const auto covered = static_cast<std::uint32_t>(stamp.coverage >> 16 * sample);
    const Float depth = pixels.depth(atSample(pixels.offset(), samples, sample));
    const Bool passed = testAndWrite(Bool::fromBits(covered & ~discarded), depth, state.zTest,
                                     state.zWrite, tile.depth(sample) + stamp.pixel);
    coverage |= std::uint64_t{passed.bits()} << 16 * sample;
  }
  return coverage;
}

}  // namespace

SOFTSHADE_KERNEL Stamp* applyDiscards(const Tile& tile, const TriangleGroup& group,
                                      std::span<Stamp> stamps, TileScratch& scratch) {
  const Draw& draw = group.draw;
  setUpPlanes(tile, group, scratch.planes);
  Stamp* kept = stamps.data();
  int lane = 0;
  while (!stamps.empty()) {
    const int vectors =
        std::min<int>(TileScratch::vectorsPerSlice, static_cast<int>(stamps.size()));
    for (int v = 0; v < vectors; ++v) {
      while (group.entries[lane] != stamps[v].entry) ++lane;
      const Int pixels = (Int::laneIndex() << 2) + stamps[v].pixel;
      (pixels << quadPixelShift | lane).store(scratch.quads + v * quadsPerVector);
    }
    Int(0).store(scratch.quads + vectors * quadsPerVector);
    draw.kernels(thisBuild).discards(draw.inputs, scratch.slice(tile, 0, vectors));

    for (int v = 0; v < vectors; ++v) {
      *kept = stamps[v];
      kept->coverage = testDepth(tile, draw.state, *kept, scratch.discarded[v],
                                 {scratch.planes, scratch.quads + v * quadsPerVector});
      kept += kept->coverage != 0;
    }
    stamps = stamps.subspan(vectors);
  }
  return kept;
}

}  // namespace softshade::hlsl
