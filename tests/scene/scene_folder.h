#pragma once

#include <doctest/doctest.h>

#include "softshade/assets/image_files.h"
#include "softshade/scene/scene_file.h"
#include "support/files.h"

namespace softshade::test {

/// A folder for scenes, with red.png and two.obj, whose slots are "left" and "right".
struct SceneFolder : ScratchFolder {
  SceneFolder() {
    write("red.png", encodePng(Image(2, 2, {255, 0, 0, 255})));
    write("two.mtl", "newmtl left\nKd 1 1 1\nmap_Kd red.png\nnewmtl right\nKd 0 0 1\n");
    write("two.obj",
          "mtllib two.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv -1 0 0\n"
          "usemtl left\nf 1 3 4\nusemtl right\nf 1 2 3\n");
  }

  Scene load(std::string_view toml, std::vector<std::string> settings = {}) const {
    return loadScene(write("scene.toml", toml), {.settings = std::move(settings)});
  }

  /// Why the scene does not load.
  std::string error(std::string_view toml, const std::vector<std::string>& settings = {}) const {
    return errorOf([&] { load(toml, settings); });
  }
};

/// Whether the message holds all the parts; if not, the report shows it.
inline void checkSays(const std::string& message, std::initializer_list<const char*> parts) {
  for (const char* part : parts) {
    INFO(message, "\nshould hold: ", std::string(part));
    CHECK(contains(message, part));
  }
}

inline std::string repeated(std::string_view text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

template <class Type>
const Type& propertyOf(const Scene& scene, const char* material, const char* name) {
  return std::get<Type>(scene.materials.at(material).properties.at(name));
}

}  // namespace softshade::test
