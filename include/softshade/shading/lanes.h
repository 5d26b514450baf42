// The floor of all SIMD code: Float, Int and Bool hold one value per lane, for 4, 8 or 16 vertices
// or pixels at once. Every operation here gives the same bits on every instruction set.
//
// Only files that cmake/PerIsa.cmake builds may include this.
#pragma once

#if !defined(SOFTSHADE_BUILD)
#error "Build this file with softshade_add_shaders(), which compiles it for each instruction set."
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <type_traits>

#include "softshade/shading/build.h"

namespace softshade::hlsl {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr Build thisBuild = Build::SOFTSHADE_BUILD;
inline constexpr bool watching = thisBuild == Build::Watching;

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::ScalableTag<std::int32_t>;
inline constexpr int laneCount = static_cast<int>(hn::MaxLanes(FloatTag()));
inline constexpr int quadsPerVector = laneCount / 4;

// Highway falls back to a lesser target silently if a compiler flag is missing.
static_assert(laneCount == lanesOf(thisBuild));
static_assert(HWY_TARGET == (thisBuild == Build::Avx512 ? HWY_AVX3
                             : thisBuild == Build::Avx2 ? HWY_AVX2
                             : HWY_ARCH_X86             ? HWY_SSE4
                                                        : HWY_NEON));

template <class T>
concept Number = std::is_arithmetic_v<T>;

struct Bool {
  hn::Mask<FloatTag> raw;

  /// Lane i is true where bit i is set.
  static Bool fromBits(std::uint32_t bits) {
    const std::uint8_t bytes[8] = {static_cast<std::uint8_t>(bits),
                                   static_cast<std::uint8_t>(bits >> 8)};
    return {hn::LoadMaskBits(FloatTag(), bytes)};
  }

  std::uint32_t bits() const {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(FloatTag(), raw, bytes);
    return bytes[0] | bytes[1] << 8;
  }

  friend Bool operator&&(Bool a, Bool b) { return {hn::And(a.raw, b.raw)}; }
  friend Bool operator||(Bool a, Bool b) { return {hn::Or(a.raw, b.raw)}; }
  friend Bool operator!(Bool a) { return {hn::Not(a.raw)}; }
};

/// These look across lanes. Use them only to skip work whose result would be thrown away: which
/// pixels share a vector depends on the instruction set.
inline bool anyLane(Bool condition) { return !hn::AllFalse(FloatTag(), condition.raw); }
inline bool allLanes(Bool condition) { return hn::AllTrue(FloatTag(), condition.raw); }

struct Float {
  static constexpr int width = 1;
  hn::Vec<FloatTag> raw;

  Float() = default;
  Float(hn::Vec<FloatTag> lanes) : raw(lanes) {}
  Float(Number auto all) : raw(hn::Set(FloatTag(), static_cast<float>(all))) {}

  static Float load(const float* from) { return hn::LoadU(FloatTag(), from); }
  void store(float* to) const { hn::StoreU(raw, FloatTag(), to); }

  friend Float operator+(Float a, Float b) { return hn::Add(a.raw, b.raw); }
  friend Float operator-(Float a, Float b) { return hn::Sub(a.raw, b.raw); }
  friend Float operator*(Float a, Float b) { return hn::Mul(a.raw, b.raw); }
  friend Float operator/(Float a, Float b) { return hn::Div(a.raw, b.raw); }
  friend Float operator-(Float a) { return hn::Neg(a.raw); }
  Float& operator+=(Float b) { return *this = *this + b; }
  Float& operator-=(Float b) { return *this = *this - b; }
  Float& operator*=(Float b) { return *this = *this * b; }
  Float& operator/=(Float b) { return *this = *this / b; }

  // With a NaN, each is false but for !=.
  friend Bool operator<(Float a, Float b) { return {hn::Lt(a.raw, b.raw)}; }
  friend Bool operator<=(Float a, Float b) { return {hn::Le(a.raw, b.raw)}; }
  friend Bool operator>(Float a, Float b) { return b < a; }
  friend Bool operator>=(Float a, Float b) { return b <= a; }
  friend Bool operator==(Float a, Float b) { return {hn::Eq(a.raw, b.raw)}; }
  friend Bool operator!=(Float a, Float b) { return !(a == b); }
};

/// 32 bits with a sign. Sums and products wrap.
struct Int {
  hn::Vec<IntTag> raw;

  Int() = default;
  Int(hn::Vec<IntTag> lanes) : raw(lanes) {}
  Int(std::integral auto all) : raw(hn::Set(IntTag(), static_cast<std::int32_t>(all))) {}

  /// 0, 1, 2, ...
  static Int laneIndex() { return hn::Iota(IntTag(), 0); }

  template <class Word>
  requires(sizeof(Word) == 4) static Int load(const Word* from) {
    return hn::LoadU(IntTag(), reinterpret_cast<const std::int32_t*>(from));
  }
  template <class Word>
  requires(sizeof(Word) == 4) void store(Word* to) const {
    hn::StoreU(raw, IntTag(), reinterpret_cast<std::int32_t*>(to));
  }

  friend Int operator+(Int a, Int b) { return hn::Add(a.raw, b.raw); }
  friend Int operator-(Int a, Int b) { return hn::Sub(a.raw, b.raw); }
  friend Int operator*(Int a, Int b) { return hn::Mul(a.raw, b.raw); }
  friend Int operator-(Int a) { return hn::Neg(a.raw); }
  friend Int operator&(Int a, Int b) { return hn::And(a.raw, b.raw); }
  friend Int operator|(Int a, Int b) { return hn::Or(a.raw, b.raw); }
  friend Int operator^(Int a, Int b) { return hn::Xor(a.raw, b.raw); }
  friend Int operator<<(Int a, int bits) { return hn::ShiftLeftSame(a.raw, bits); }
  friend Int operator>>(Int a, int bits) { return hn::ShiftRightSame(a.raw, bits); }
  friend Int operator>>(Int a, Int bits) { return hn::Shr(a.raw, bits.raw); }
  Int& operator+=(Int b) { return *this = *this + b; }

  friend Bool operator<(Int a, Int b) { return {hn::RebindMask(FloatTag(), hn::Lt(a.raw, b.raw))}; }
  friend Bool operator==(Int a, Int b) {
    return {hn::RebindMask(FloatTag(), hn::Eq(a.raw, b.raw))};
  }
  friend Bool operator>(Int a, Int b) { return b < a; }
  friend Bool operator<=(Int a, Int b) { return !(b < a); }
  friend Bool operator>=(Int a, Int b) { return !(a < b); }
  friend Bool operator!=(Int a, Int b) { return !(a == b); }
};

/// HLSL's `condition ? a : b`.
inline Float select(Bool condition, Float a, Float b) {
  return hn::IfThenElse(condition.raw, a.raw, b.raw);
}
inline Int selectInt(Bool condition, Int a, Int b) {
  return hn::IfThenElse(hn::RebindMask(IntTag(), condition.raw), a.raw, b.raw);
}

inline Int minInt(Int a, Int b) { return hn::Min(a.raw, b.raw); }
inline Int maxInt(Int a, Int b) { return hn::Max(a.raw, b.raw); }

// The lesser or greater value, but `b` if they are equal or either is NaN. That is what x86's
// instructions do; Arm's differ.
inline Float minOrSecond(Float a, Float b) {
  return HWY_ARCH_X86 ? Float(hn::Min(a.raw, b.raw)) : select(a < b, a, b);
}
inline Float maxOrSecond(Float a, Float b) {
  return HWY_ARCH_X86 ? Float(hn::Max(a.raw, b.raw)) : select(a > b, a, b);
}

inline Int asint(Float x) { return hn::BitCast(IntTag(), x.raw); }
inline Float asfloat(Int x) { return hn::BitCast(FloatTag(), x.raw); }
inline Float toFloat(Int x) { return hn::ConvertTo(FloatTag(), x.raw); }

/// Direct3D's conversion: towards zero, saturating, and NaN gives 0.
inline Int toInt(Float x) { return hn::ConvertTo(IntTag(), select(x == x, x, 0).raw); }

/// The nearest integer, halves to even, for |x| ≤ 2²²: adding 1.5 × 2²³ leaves it in the low bits.
inline Int nearestSmallInt(Float x) { return asint(x + 0x1.8p23f) - 0x4B400000; }

/// The lanes of a vector, to be read one by one.
template <class T>
struct alignas(sizeof(Float)) LaneArray {
  T lanes[laneCount];

  LaneArray() = default;
  LaneArray(Float x) { x.store(lanes); }
  LaneArray(Int x) { x.store(lanes); }

  T& operator[](int lane) { return lanes[lane]; }
  const T& operator[](int lane) const { return lanes[lane]; }
};

}  // namespace softshade::hlsl
