// Draws in, pixels out. docs/architecture.md follows a triangle through it.
#pragma once

#include <chrono>
#include <memory>
#include <span>

#include "softshade/core/isa.h"
#include "softshade/raster/draw.h"
#include "softshade/raster/framebuffer.h"

namespace softshade {

class QuadObserver;

struct RasterTimes {
  std::chrono::steady_clock::duration vertices{}, binning{}, tiles{};
};

/// Works on the threads of the caller's oneTBB arena.
class Rasterizer {
 public:
  explicit Rasterizer(Isa isa);
  ~Rasterizer();

  void draw(Framebuffer& target, std::span<const Draw> draws, QuadObserver* observer = nullptr);

  /// Draws, and writes out each tile while it is still in the cache. No draw may sample `output`,
  /// and the framebuffer must be reset before it is used again.
  void finish(Framebuffer& target, std::span<const Draw> draws, const Output& output,
              QuadObserver* observer = nullptr);

  /// Writes out the pixels so far. Returns a version: if it is passed as `outputVersion` next
  /// time, only the tiles that were drawn in since then are written. 0 writes all.
  std::uint64_t copy(Framebuffer& source, const Output& output, std::uint64_t outputVersion = 0);

  /// `draw`, then `copy` of all tiles, in one visit to each. No draw may sample `output`.
  std::uint64_t drawAndCopy(Framebuffer& target, std::span<const Draw> draws, const Output& output,
                            QuadObserver* observer = nullptr);

  /// The time spent since the last call.
  RasterTimes takeTimes();

 private:
  struct TilePass;
  struct Workspace;

  void drawInBatches(Framebuffer& target, std::span<const Draw> draws, const TilePass& last);
  void runTiles(Framebuffer& target, const TilePass& pass);

  std::unique_ptr<Workspace> work_;
};

}  // namespace softshade
