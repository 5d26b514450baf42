#include "functions.h"
#include "softshade/shading/shader.h"

namespace softshade::hlsl {

struct TwoInputs : Shader {
  struct v2f : Varyings {
    VARYING(float4, a);
    VARYING(float4, b);
  };

  static v2f vert(const appdata&) { return {}; }
};

struct TestFunction : TwoInputs {
  PROPERTY(_Function, Float, 0);
  PROPERTY(_Uniform, Float, 0);

  float4 frag(const v2f& i) const {
    using enum test::Function;
    const Float x = i.a.x;
    const Float y = i.a.y;
    const Float z = i.a.z;
    // clang-format off
    switch (static_cast<test::Function>(static_cast<int>(_Function))) {
      case Log2: return log2(x);
      case Exp2: return exp2(x);
      case Pow: return pow(x, y);
      case Exp: return exp(x);
      case Log: return log(x);
      case Sin: return sin(x);
      case Cos: return cos(x);
      case Atan2: return atan2(x, y);
      case Asin: return asin(x);
      case Acos: return acos(x);
      case Sqrt: return sqrt(x);
      case Rsqrt: return rsqrt(x);
      case Min: return min(x, y);
      case Max: return max(x, y);
      case MaxWithUniform: return max(_Uniform, x);
      case Saturate: return saturate(x);
      case Lerp: return lerp(x, y, z);
      case Step: return step(x, y);
      case Smoothstep: return smoothstep(x, y, z);
      case Round: return round(x);
      case Frac: return frac(x);
      case Floor: return floor(x);
      case Fmod: return fmod(x, y);
      case Sign: return sign(x);
      case ToInt: return toFloat(toInt(x));
      case DecodeSrgb: return decodeSrgb(x);
      case EncodeSrgb: return encodeSrgb(x);
      case ThroughByte: return toFloat(packBytes(saturate(float4(x))) >> 8 & 255);
      case ThroughSrgbByte: return toFloat(packSrgbBytes(unpackSrgbBytes(toInt(x))) & 255);
      case Normalize: return normalize(i.a.xyz()).x;
      case Refract: return refract(float3(x, -y, 0), float3(0, 1, 0), z).x;
    }
    // clang-format on
    return 0;
  }
};

/// `a` is uv, unused, lod; `b` is the uv's step rightwards and downwards.
struct TestSampler : TwoInputs {
  PROPERTY(_MainTex, Texture2D, white);
  PROPERTY(_Gradients, Toggle, 0);

  float4 frag(const v2f& i) const {
    return _Gradients != 0 ? tex2Dgrad(_MainTex, i.a, i.b.xy(), i.b.zw()) : tex2Dlod(_MainTex, i.a);
  }
};

SOFTSHADE_SHADER("Test/Function", TestFunction);
SOFTSHADE_SHADER("Test/Sampler", TestSampler);

}  // namespace softshade::hlsl
