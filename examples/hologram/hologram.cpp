// Tutorial/Hologram: a glowing rim with scan lines that climb. A port of Hologram.shader.
#include <softshade/shading/shader.h>

namespace softshade::hlsl {

struct Hologram : Shader {
  PROPERTY(_Color, Color, 0.2, 0.8, 1, 1);
  PROPERTY(_RimPower, Range(0.5, 8), 2);
  PROPERTY(_LineDensity, Float, 12);
  PROPERTY(_ScrollSpeed, Float, 1);

  static PassState state() {
    return {.queue = Queue::Transparent,
            .zWrite = false,
            .blend = {BlendFactor::SrcAlpha, BlendFactor::One}};
  }

  struct v2f : Varyings {
    VARYING(float3, normal);
    VARYING(float3, viewDir);
    VARYING(Float, height);
  };

  v2f vert(const appdata& v) const {
    v2f o;
    o.vertex = UnityObjectToClipPos(v.vertex);
    o.normal = UnityObjectToWorldNormal(v.normal);
    o.viewDir = WorldSpaceViewDir(v.vertex);
    o.height = mul(unity_ObjectToWorld, v.vertex).y;
    return o;
  }

  float4 frag(const v2f& i) const {
    const Float facing = saturate(dot(normalize(i.normal), normalize(i.viewDir)));
    const Float rim = pow(1 - facing, _RimPower);
    const Float phase = frac(i.height * _LineDensity - _Time.y * _ScrollSpeed);
    const Float lines = smoothstep(0.5, 1, abs(phase * 2 - 1));
    WATCH(facing, rim, phase, lines);
    return float4(_Color.rgb(), _Color.a() * saturate(rim + 0.15 + lines * 0.35));
  }
};

SOFTSHADE_SHADER("Tutorial/Hologram", Hologram);

}  // namespace softshade::hlsl
