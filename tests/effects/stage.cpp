#include "stage.h"

#include <cmath>

#include "softshade/assets/shapes.h"
#include "softshade/render/frame_observer.h"

namespace softshade::test {

Scene emptyStage() {
  Scene scene;
  scene.image.size = {64, 64};
  scene.camera.position = {0, 0, -10};
  scene.camera.orthographicSize = 2.f;
  scene.camera.background = {0, 0, 0, 1};
  scene.light.intensity = 0;
  return scene;
}

Object& add(Scene& scene, std::string_view shape, Material material, glm::vec3 position,
            glm::vec3 scale) {
  const std::string name = "m" + std::to_string(scene.objects.size());
  scene.materials[name] = std::move(material);
  return scene.objects.emplace_back(Object{
      .model = builtInShape(shape), .materials = {name}, .position = position, .scale = scale});
}

Material unlit(glm::vec3 color) { return {"Unlit/Color", {{"_Color", glm::vec4(color, 1)}}}; }

TextureSlot texel(glm::vec4 value) { return {std::make_shared<Texture>(FloatImage(1, 1, value))}; }

TextureSlot uvRamp(int side) {
  FloatImage image(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      image.at(x, y) = glm::dvec4((x + 0.5) / side, 1 - (y + 0.5) / side, 0, 1);
    }
  }
  return {std::make_shared<Texture>(image)};
}

Image render(const Scene& scene) { return Renderer().render(scene); }

std::map<std::string, FloatImage> texturesOf(const Scene& scene) {
  struct Collector : FrameObserver {
    std::map<std::string, FloatImage> textures;

    bool watchesTile(int, int) const override { return false; }
    void observe(const ObservedQuad&) override {}
    void observeTexture(std::string_view name, const Texture& texture) override {
      textures[std::string(name)] = texture.read();
    }
  } collector;
  Image image;
  Renderer().render(scene, image, &collector);
  return collector.textures;
}

glm::dvec3 colorAt(const Image& image, int x, int y) { return glm::dvec3(image.at(x, y)) / 255.0; }

double decoded(double srgb) {
  return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

glm::dvec3 decoded(glm::dvec3 srgb) { return {decoded(srgb.r), decoded(srgb.g), decoded(srgb.b)}; }

glm::dvec3 encoded(glm::dvec3 linear) {
  const auto channel = [](double c) {
    return c <= 0.0031308 ? 12.92 * c : 1.055 * std::pow(c, 1 / 2.4) - 0.055;
  };
  return {channel(linear.r), channel(linear.g), channel(linear.b)};
}

bool operator==(glm::dvec3 actual, const Near& expected) {
  const glm::dvec3 error = actual - expected.value;
  return std::abs(error.r) <= expected.tolerance && std::abs(error.g) <= expected.tolerance &&
         std::abs(error.b) <= expected.tolerance;
}

}  // namespace softshade::test
