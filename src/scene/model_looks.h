// The scenes that show a model, as TOML. Words that begin with $ are measured from the model:
//   $tiling   makes a texture repeat a few times across it
//   $outline  a toon outline's width
//   $room     the side of a box that holds it and the camera
//   $center   its middle
//   $far      well beyond the camera
#pragma once

#include <string_view>

namespace softshade {

/// What every look starts from.
std::string_view modelStage();

/// Keys on top of the stage. Empty for a shader that we know nothing of.
std::string_view lookOf(std::string_view shader);

}  // namespace softshade
