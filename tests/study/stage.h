// Scenes simple enough to work out by hand.
#pragma once

#include <string>

#include "softshade/scene/scene_file.h"
#include "support/files.h"

namespace softshade::test {

/// A camera 2 units before the origin, whose 8 × 8 picture a quad there fills exactly. The centre
/// of pixel x, y then has the UV (x + 0.5, 7.5 - y) / 8.
inline Scene stage(const std::string& toml, std::vector<std::string> settings = {}) {
  const ScratchFolder folder;
  return loadScene(folder.write("scene.toml", R"(
    image = { size = [8, 8] }
    camera = { position = [0, 0, -2], orthographic_size = 0.5, near = 1, far = 5, background = [0, 0, 1, 1] }
    material.ramp = { shader = "Test/Ramp" }
    material.red = { shader = "Unlit/Color", _Color = [1, 0, 0] }
  )" + toml),
                   {.settings = std::move(settings)});
}

/// `keys` are more lines of its table.
inline std::string quad(const std::string& material, const std::string& keys = "") {
  return "\n[[object]]\nmesh = 'quad'\nmaterial = '" + material + "'\n" + keys + '\n';
}

}  // namespace softshade::test
