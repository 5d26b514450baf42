#pragma once

#include "softshade/shading/unity.h"

namespace softshade::hlsl {

/// The base of a shader that fills a whole texture, as under Unity's Graphics.Blit.
struct BlitShader : Shader {
  static PassState state() { return {.cull = Cull::Off, .zTest = ZTest::Always, .zWrite = false}; }

  static Varyings vert(const appdata& v) { return {v.vertex}; }

  /// The centre of the texel that is being written, correctly rounded.
  float2 uvOf(const Varyings& i) const {
    return float2(i.vertex.x, _ScreenParams.y - i.vertex.y) / _ScreenParams.xy();
  }
};

}  // namespace softshade::hlsl
