// The intrinsics that the shader Test/Function can be told to call.
#pragma once

namespace softshade::test {

enum class Function {
  Log2,
  Exp2,
  Pow,
  Exp,
  Log,
  Sin,
  Cos,
  Atan2,
  Asin,
  Acos,
  Sqrt,
  Rsqrt,
  Min,
  Max,
  MaxWithUniform,
  Saturate,
  Lerp,
  Step,
  Smoothstep,
  Round,
  Frac,
  Floor,
  Fmod,
  Sign,
  ToInt,
  DecodeSrgb,
  EncodeSrgb,
  ThroughByte,
  ThroughSrgbByte,
  Normalize,
  Refract,
};

}  // namespace softshade::test
