// The stages that work on lanes. The folder `lanes` is compiled once per build and publishes these.
#pragma once

#include <span>

#include "raster/batch.h"
#include "raster/tile.h"
#include "softshade/raster/observer.h"

namespace softshade {

/// What a triangle covers, and passes the depth test in, among one vector of a tile's pixels.
struct Stamp {
  std::uint64_t coverage;  // 16 bits for each sample, a bit per lane
  Entry entry;
  std::uint32_t pixel;  // the first lane's
};

/// A thread's room to draw a tile in.
struct TileScratch {
  /// Stamps are shaded once there are this many; each triangle of one more vector may add a tile's.
  static constexpr int stampsBeforeShading = 8192;
  static constexpr int stampsPerVector = tilePixels;
  static constexpr int vectorsPerSlice = 32;

  /// The stamps of one draw.
  struct Run {
    const BatchDraw* draw;
    Stamp* begin;
    Stamp* end;
  };

  Buffer<std::uint32_t> tileWords;
  Buffer<Entry> entries;
  std::vector<Run> runs;
  WatchLog log;
  Stamp stamps[stampsBeforeShading + stampsPerVector + 1];
  Quad quads[maxLanes * tilePixels / 4 + 2 * maxLanes];
  alignas(64) float planes[PlaneRowCount * maxLanes];
  alignas(64) float colors[vectorsPerSlice * 4 * maxLanes];
  std::uint32_t discarded[vectorsPerSlice];

  /// The work of shading some vectors of `quads`.
  FragmentBatch slice(const Tile& tile, int firstQuad, int vectors) {
    return {planes, quads + firstQuad, vectors, tile.x, tile.y, colors, discarded, &log};
  }
};

struct Stages {
  Build build;
  void (*shadeVertices)(Batch&, std::uint32_t job);
  void (*binTriangles)(Batch&, std::uint32_t chunk);
  void (*clearTile)(const Tile&, bool withDepth);
  /// Draws `scratch.entries`.
  void (*drawTile)(const Tile&, const Batch&, TileScratch& scratch, QuadObserver*);
  void (*resolveTile)(const Tile&, const Output&);
};

}  // namespace softshade
