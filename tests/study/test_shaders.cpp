// A user's own shader, with the awkward cases: a header, a clip, names that are taken, and numbers
// that are not finite.
#include "halving.h"

namespace softshade::hlsl {

struct Ramp : Shader {
  PROPERTY(_Cutoff, Range(0, 1), 0);
  PROPERTY(_Edge, Float, 0);
  PROPERTY(_Alpha, Range(0, 1), 1);

  struct v2f : Varyings {
    VARYING(float2, uv);
  };

  v2f vert(const appdata& v) const {
    v2f o;
    o.vertex = UnityObjectToClipPos(v.vertex);
    o.uv = v.uv;
    return o;
  }

  fixed4 frag(const v2f& i) {
    clip(i.uv.x - _Cutoff);
    Float depth = 8 * i.uv.x;
    WATCH(depth);
    if (_Edge < 0) {
      depth = 0;
    }
    depth -= 6;
    WATCH(depth);

    const Float inverse = 1 / step(_Edge, i.uv.y);  // infinite below the edge
    const Float root = sqrt(i.uv.x - _Edge);        // NaN left of it
    WATCH(root, inverse);

    fixed4 col = float4(i.uv, 0, _Alpha);
    WATCH_STEP(plain, col);
    col.z = halve(i.uv.x);
    WATCH_STEP(withBlue, col);
    if (_Edge > 0) {
      col = 1;
    }
    WATCH_AS(afterBranch, col);
    return col;
  }
};

SOFTSHADE_SHADER("Test/Ramp", Ramp);

}  // namespace softshade::hlsl
