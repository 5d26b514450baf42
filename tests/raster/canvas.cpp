#include "canvas.h"

#include <doctest/doctest.h>

#include <deque>

#include "softshade/core/mesh.h"
#include "softshade/core/texture.h"
#include "softshade/raster/observer.h"
#include "softshade/shaders/registry.h"

namespace softshade::test {
namespace {

struct IdleObserver : QuadObserver {
  bool watchesTile(int x, int y) const override { return (x + y) / tileSide % 2 == 0; }
  void observe(const ObservedQuad&) override {}
};

MeshData meshOf(const Layer& layer) {
  MeshData data;
  for (const Corner& corner : layer.corners) {
    data.indices.push_back(static_cast<std::uint32_t>(data.positions.size()));
    data.positions.emplace_back(0);
    data.tangents.push_back(corner.clip);
    data.colors.push_back(corner.color);
  }
  return data;
}

}  // namespace

FloatImage draw(const FramebufferSettings& settings, const std::vector<Layer>& layers) {
  const FrameUniforms frame{};
  const ObjectUniforms object{};
  const BoundProperty toggle[] = {{0.f}, {1.f}};
  std::deque<Mesh> meshes;
  std::vector<Draw> draws;
  draws.reserve(layers.size());
  for (const Layer& layer : layers) {
    draws.push_back(
        {.mesh = viewOf(meshes.emplace_back(meshOf(layer))),
         .shader = findShader("Test/ClipSpace").program,
         .inputs = {&frame, &object, &toggle[layer.derivatives ? 1 : 0], &toggle->sampler},
         .state = layer.state,
         .mirrored = layer.mirrored});
  }

  // The first `early` draws go through stored tiles, as before a GrabPass.
  const auto run = [&](Isa isa, QuadObserver* observer, std::size_t early) {
    Texture target({settings.width, settings.height}, settings.format, {.mipmaps = false});
    Framebuffer framebuffer;
    framebuffer.reset(settings);
    Rasterizer rasterizer(isa);
    rasterizer.draw(framebuffer, std::span(draws).first(early), observer);
    rasterizer.finish(framebuffer, std::span(draws).subspan(early), {target.rows()}, observer);
    return target.read();
  };
  IdleObserver observer;
  FloatImage image = run(bestIsa(), &observer, draws.size() / 2);
  for (const Isa isa : supportedIsas()) {
    const bool same = run(isa, nullptr, 0) == image;
    REQUIRE_MESSAGE(same, std::string(nameOf(isa)));
  }
  return image;
}

std::vector<Corner> wholeScreen(float depth, glm::vec4 color) {
  return {{{-1, -1, depth, 1}, color}, {{-1, 3, depth, 1}, color}, {{3, -1, depth, 1}, color}};
}

}  // namespace softshade::test
