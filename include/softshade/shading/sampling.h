// tex2D and its kin: choosing mip levels, by Direct3D's rules.
#pragma once

#include "softshade/shading/texel_fetch.h"
#include "softshade/shading/uniforms.h"
#include "softshade/shading/watch.h"

namespace softshade::hlsl {

using sampler2D = const Sampler&;

inline float4 filterLevel(sampler2D tex, const MipLevel& level, const float2& wrappedUv) {
  const Footprint footprint(tex.sheet, level, wrappedUv, tex.filter);
  if (tex.sheet.format == PixelFormat::Unorm8) [[likely]]
    return footprint.filterBytes();
  if (tex.sheet.format == PixelFormat::Srgb8) return footprint.filterSrgbBytes();
  if (tex.sheet.format == PixelFormat::Float32) return footprint.filterFloats();
  return footprint.filterDepth([](Float depth) { return depth; });
}

/// `level` must be one that the texture has.
[[gnu::noinline, gnu::flatten]] inline float4 sampleLevel(sampler2D tex, Float u, Float v,
                                                          Int level) {
  const float2 uv(wrapped(u, tex.sheet.wrapU), wrapped(v, tex.sheet.wrapV));
  return filterLevel(tex, allLanes(level == 0) ? MipLevel(tex.sheet) : MipLevel(tex.sheet, level),
                     uv);
}

inline void watchMipLevel(sampler2D tex, Float level) {
  watch({.name = tex.name, .kind = WatchKind::MipLevel}, level);
}

[[gnu::noinline, gnu::flatten]] inline float4 sampleLod(sampler2D tex, Float u, Float v,
                                                        Float lod) {
  const int last = tex.sheet.levels - 1;
  lod = clamp(lod, 0, last);
  const Float level = floor(tex.filter == Filter::Trilinear ? lod : lod + 0.5f);
  watchMipLevel(tex, tex.filter == Filter::Trilinear ? lod : level);
  const float4 color = sampleLevel(tex, u, v, nearestSmallInt(level));
  const Bool between = lod > level;
  if (tex.filter != Filter::Trilinear || !anyLane(between)) return color;
  const float4 smaller = sampleLevel(tex, u, v, minInt(nearestSmallInt(level) + 1, last));
  return select(between, lerp(color, smaller, lod - level), color);
}

/// The square of the longer of a pixel's two steps across level 0, in texels.
inline Float squaredTexelStep(sampler2D tex, const float2& dx, const float2& dy) {
  const float2 size(tex.sheet.width, tex.sheet.height);
  return maxOrSecond(dot(dx * size, dx * size), dot(dy * size, dy * size));
}

inline float4 tex2Dgrad(sampler2D tex, const float2& uv, const float2& dx, const float2& dy) {
  if (tex.sheet.data == nullptr) return tex.constant;
  // NaN becomes 1 too.
  const Float squaredStep = maxOrSecond(squaredTexelStep(tex, dx, dy), 1);
  if (tex.filter == Filter::Trilinear) return sampleLod(tex, uv.x, uv.y, 0.5f * log2(squaredStep));
  // floor(log₂(step) + 0.5) is in the square's exponent.
  const Int level = minInt((asint(squaredStep) - (126 << 23)) >> 24, tex.sheet.levels - 1);
  watchMipLevel(tex, toFloat(level));
  return sampleLevel(tex, uv.x, uv.y, level);
}

/// For fragment functors only, since it takes derivatives.
inline float4 tex2D(sampler2D tex, const float2& uv) {
  return tex2Dgrad(tex, uv, ddx(uv), ddy(uv));
}

/// The mip level is `uv.w`. This is the fetch that a vertex functor may use.
inline float4 tex2Dlod(sampler2D tex, const float4& uv) {
  if (tex.sheet.data == nullptr) return tex.constant;
  if (tex.sheet.levels == 1) return sampleLevel(tex, uv.x, uv.y, 0);
  return sampleLod(tex, uv.x, uv.y, uv.w);
}

inline float4 tex2Dproj(sampler2D tex, const float4& uv) { return tex2D(tex, uv.xy() / uv.w); }

}  // namespace softshade::hlsl
