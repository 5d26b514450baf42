// Standard: Unity's metallic shader. See docs/effects/standard.md.
#include "softshade/shading/shader.h"
#include "softshade/shading/standard_lighting.h"

namespace softshade::hlsl {

enum class RenderingMode : std::uint8_t { Opaque, Cutout, Fade, Transparent };

enum class VertexColors : std::uint8_t { Off, Srgb, Linear };

struct StandardProperties : SurfaceShader {
  PROPERTY(_Mode, Enum<RenderingMode>("opaque", "cutout", "fade", "transparent"),
           RenderingMode::Opaque);
  PROPERTY(_Color, Color, 1, 1, 1, 1);
  PROPERTY(_MainTex, Texture2D, white);
  PROPERTY(_Cutoff, Range(0, 1), 0.5);
  PROPERTY(_Metallic, GammaRange(0, 1), 0);
  PROPERTY(_Glossiness, Range(0, 1), 0.5);
  PROPERTY(_MetallicGlossMap, Texture2D, white);
  PROPERTY(_GlossMapScale, Range(0, 1), 1);
  PROPERTY(_BumpMap, NormalMap, bump);
  PROPERTY(_BumpScale, Float, 1);
  PROPERTY(_OcclusionMap, Texture2D, white);
  PROPERTY(_OcclusionStrength, Range(0, 1), 1);
  PROPERTY(_EmissionColor, Color, 0, 0, 0);
  PROPERTY(_EmissionMap, Texture2D, white);

  // These are not in the original. Model files ask for them.
  PROPERTY(_DoubleSided, Toggle, 0);
  PROPERTY(_VertexColors, Enum<VertexColors>("off", "srgb", "linear"), VertexColors::Off);
  PROPERTY(_Unlit, Toggle, 0);

  Cull cull() const { return _DoubleSided != 0 ? Cull::Off : Cull::Back; }
};

struct Standard : StandardProperties {
  PassState state() const {
    if (_Mode == RenderingMode::Opaque) return {.cull = cull(), .discards = false};
    if (_Mode == RenderingMode::Cutout) return {.queue = Queue::AlphaTest, .cull = cull()};
    const BlendFactor source =
        _Mode == RenderingMode::Fade ? BlendFactor::SrcAlpha : BlendFactor::One;
    return {.queue = Queue::Transparent,
            .cull = cull(),
            .zWrite = false,
            .blend = {source, BlendFactor::OneMinusSrcAlpha},
            .discards = false};
  }

  struct v2f : Varyings {
    VARYING(float2, uv);
    VARYING(float3, worldPos);
    VARYING(float3, worldNormal);
    VARYING(float3, tangent);
    VARYING(float3, binormal);
    VARYING(float4, vertexColor);
  };

  v2f vert(const appdata& v) const {
    v2f o;
    o.vertex = UnityObjectToClipPos(v.vertex);
    // Quirk: every map uses this tiling, and its own is ignored.
    o.uv = TRANSFORM_TEX(v.uv, _MainTex);
    o.worldPos = mul(unity_ObjectToWorld, v.vertex);
    o.worldNormal = UnityObjectToWorldNormal(v.normal);
    if (isAssigned(_BumpMap)) tangentFrame(v, o.worldNormal, o.tangent, o.binormal);
    if (_VertexColors != VertexColors::Off) o.vertexColor = {inSceneSpace(v.color), v.color.a()};
    return o;
  }

  float3 inSceneSpace(const float3& color) const {
    if (UNITY_COLORSPACE_GAMMA == (_VertexColors == VertexColors::Srgb)) return color;
    return UNITY_COLORSPACE_GAMMA ? encodeSrgb(saturate(color)) : decodeSrgb(saturate(color));
  }

  float4 frag(const v2f& i) {
    float4 albedo = tex2D(_MainTex, i.uv) * _Color;
    if (_VertexColors != VertexColors::Off) albedo *= i.vertexColor;
    WATCH_STEP(albedo, albedo.rgb());
    if (_Mode == RenderingMode::Cutout) clip(albedo.a() - _Cutoff);

    SurfaceOutputStandard o{
        .Normal = i.worldNormal,
        .Albedo = albedo.rgb(),
        .Emission = tex2D(_EmissionMap, i.uv).rgb() * _EmissionColor,
        .Metallic = _Metallic,
        .Smoothness = _Glossiness,
        .Occlusion = lerp(1, tex2D(_OcclusionMap, i.uv).g(), _OcclusionStrength),
        .Alpha = albedo.a()};

    // The map takes the place of both sliders.
    if (isAssigned(_MetallicGlossMap)) {
      const float4 metallicGloss = tex2D(_MetallicGlossMap, i.uv);
      o.Metallic = metallicGloss.r();
      o.Smoothness = metallicGloss.a() * _GlossMapScale;
    }

    if (isAssigned(_BumpMap)) {
      const float3 bumps = UnpackNormalWithScale(tex2D(_BumpMap, i.uv), _BumpScale);
      o.Normal = i.tangent * bumps.x + i.binormal * bumps.y + i.worldNormal * bumps.z;
    }
    const Float side = _DoubleSided != 0 ? i.facing : 1;
    if (_DoubleSided != 0) o.Normal *= side;
    // Unlike a surface shader, Standard normalises before it looks up the reflection.
    if (hasReflections()) o.Normal = normalize(o.Normal);

    WATCH_AS(alpha, o.Alpha);
    WATCH_AS(metallic, o.Metallic);
    WATCH_AS(smoothness, o.Smoothness);
    WATCH_AS(occlusion, o.Occlusion);
    WATCH_AS(emission, o.Emission);

    float4 color = LightingStandard(o, i.worldPos, i.worldNormal * side,
                                    {.premultiplied = _Mode == RenderingMode::Transparent});
    if (_Unlit != 0) color = albedo;
    if (_Mode == RenderingMode::Opaque || _Mode == RenderingMode::Cutout) color.a() = 1;
    WATCH_STEP(afterEmission, color);
    return color;
  }
};

/// In every mode but opaque, the shadow has holes where alpha is below _Cutoff.
struct StandardShadowCaster : StandardProperties {
  PassState state() const {
    PassState caster = ShadowCaster::state();
    caster.cull = cull();
    caster.discards = _Mode != RenderingMode::Opaque;
    return caster;
  }

  struct v2f : Varyings {
    VARYING(float2, uv);
  };

  v2f vert(const appdata& v) const {
    v2f o;
    o.vertex = UnityObjectToClipPos(v.vertex);
    o.uv = TRANSFORM_TEX(v.uv, _MainTex);
    return o;
  }

  float4 frag(const v2f& i) {
    clip(tex2D(_MainTex, i.uv).a() * _Color.a() - _Cutoff);
    return 0;
  }
};

SOFTSHADE_SHADER("Standard", Standard, StandardShadowCaster);

}  // namespace softshade::hlsl
