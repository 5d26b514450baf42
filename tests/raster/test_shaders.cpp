#include "softshade/shading/shader.h"

namespace softshade::hlsl {

/// Draws vertex colours, with clip-space positions in the place of tangents.
struct ClipSpace : Shader {
  PROPERTY(_Derivatives, Toggle, 0);

  struct v2f : Varyings {
    VARYING(float4, color);
  };

  static v2f vert(const appdata& v) { return {{v.tangent}, v.color}; }

  float4 frag(const v2f& i) {
    clip(i.color.a());
    if (_Derivatives != 0) return {ddx(i.color.r()), ddy(i.color.r()), i.vertex.xy()};
    return i.color;
  }
};

SOFTSHADE_SHADER("Test/ClipSpace", ClipSpace);

}  // namespace softshade::hlsl
