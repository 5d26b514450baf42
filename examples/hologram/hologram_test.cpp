#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <softshade/golden/doctest.h>
#include <softshade/render/shade_fragment.h>

using namespace softshade;

TEST_CASE("between lines, alpha is the rim plus 0.15") {
  // The normal's cosine to the view is 0.6, so the rim is (1 - 0.6)^2. Phase 0.5 is a gap.
  const ShadedFragment fragment =
      shadeFragment({.shader = "Tutorial/Hologram", .properties = {{"_LineDensity", 1.f}}},
                    {{"normal", {0.8f, 0, 0.6f}}, {"viewDir", {0, 0, 5}}, {"height", {0.5f}}});
  CHECK(fragment.values.at("rim")[0] == doctest::Approx(0.16));
  CHECK(fragment.color.a == doctest::Approx(0.31));
}

TEST_CASE("the picture has not changed") {
  CHECK_GOLDEN(loadScene("scenes/hologram.toml"), "references/hologram.png");
}
