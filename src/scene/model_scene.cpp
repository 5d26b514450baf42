#include "scene/model_scene.h"

#include <algorithm>

#include "scene/asset_origin.h"
#include "scene/extension.h"
#include "scene/placement.h"
#include "scene/schema.h"
#include "scene/toml_text.h"
#include "softshade/shaders/registry.h"

namespace softshade {
namespace {

// Models face +Z, and the camera looks along it.
constexpr std::string_view stage = R"(
image = { size = [1024, 1024], msaa = 4 }
camera = { rotation = [12, 155, 0], fov = 30, background = "#1A1F29" }
light = { rotation = [40, 200, 0] }
)";

}  // namespace

bool isModelFile(const std::filesystem::path& file) {
  const std::string extension = extensionOf(file);
  return extension == ".obj" || extension == ".gltf" || extension == ".glb";
}

Scene sceneForModel(const std::filesystem::path& file, const std::string& shader,
                    const AssetAccess& access) {
  Scene scene;
  readKeys(parseDocument(stage, file), scene);
  scene.objects.push_back({.name = "model", .model = ModelOrigin{file.string()}.pointer()});
  if (!shader.empty()) {
    scene.materials["model"].shader = findShader(shader).name;
    scene.objects[0].materials = {"model"};
  }
  loadAssets(scene, access);
  return scene;
}

void frameModel(Scene& scene) {
  if (scene.camera.position || !scene.animations.empty()) return;
  standAt(frameObjects(scene, placeObjects(scene), Fit::Vertices), scene.camera);
}

}  // namespace softshade
