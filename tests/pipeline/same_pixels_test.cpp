#include <doctest/doctest.h>

#include <cfenv>
#include <limits>
#include <set>
#include <thread>

#include "softshade/render/renderer.h"
#include "softshade/scene/scene_file.h"

namespace softshade::test {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> everyScene() {
  std::set<fs::path> files;
  for (const char* folder : {"scenes", "tests/conformance"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
      if (file.extension() == ".toml") files.insert(file);
    }
  }
  return files;
}

}  // namespace

TEST_CASE("every scene has the same pixels for any threads and instruction set") {
  // They are kept from scene to scene, so what one frame leaves behind is tested too.
  std::vector<Renderer> renderers;
  for (const int threads : {1, 2, 7}) renderers.emplace_back(RenderOptions{.threads = threads});
  for (const Isa isa : supportedIsas()) renderers.emplace_back(RenderOptions{.isa = isa});

  AssetCache cache;
  const std::set<fs::path> files = everyScene();
  REQUIRE(files.size() > 10);
  for (const fs::path& file : files) {
    const Scene scene = loadScene(file, {.settings = {"image.size=[333, 187]"}, .cache = &cache});
    const Image expected = Renderer().render(scene);
    for (std::size_t i = 0; i < renderers.size(); ++i) {
      const bool same = renderers[i].render(scene) == expected;
      CHECK_MESSAGE(same, file.string(), " on renderer ", i);
    }
  }
}

TEST_CASE("renderers on two threads disturb neither each other nor the callers' float mode") {
  const Scene scenes[] = {loadScene("tests/conformance/freeze_scaled.toml"),
                          loadScene("tests/conformance/mipmaps.toml")};
  const Image expected[] = {Renderer().render(scenes[0]), Renderer().render(scenes[1])};
  const auto renderOften = [&](int which, int rounding) {
    std::fesetround(rounding);
    Renderer renderer({.threads = 2 * which});
    for (int frame = 0; frame < 10; ++frame) {
      const bool same = renderer.render(scenes[which]) == expected[which];
      CHECK(same);
    }
    volatile float one = 1;
    volatile float smallest = std::numeric_limits<float>::min();
    CHECK(smallest / 4 > 0);
    CHECK((one + smallest > 1) == (rounding == FE_UPWARD));
    CHECK((one - smallest < 1) == (rounding == FE_DOWNWARD));
  };
  const std::jthread first(renderOften, 0, FE_UPWARD);
  const std::jthread second(renderOften, 1, FE_DOWNWARD);
}

}  // namespace softshade::test
