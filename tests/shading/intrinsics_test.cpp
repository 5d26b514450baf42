#include <limits>
#include <numbers>

#include "every_build.h"
#include "functions.h"
#include "support/random.h"

namespace softshade::test {
namespace {

using enum Function;

constexpr float inf = std::numeric_limits<float>::infinity();
constexpr float nan = std::numeric_limits<float>::quiet_NaN();

float call(Function function, float x, float y = 0, float z = 0) {
  const BoundProperty properties[] = {{static_cast<float>(function)}, {y}};
  const float arguments[] = {x, y, z};
  return onEveryBuild("Test/Function", properties, arguments)[0];
}

/// The largest `errorAt(x)` for seeded x from `low` to `high`.
double worst(double low, double high, auto errorAt) {
  Random random(3);
  double largest = 0;
  for (int i = 0; i < 3000; ++i) {
    const double error = std::abs(errorAt(random.real(low, high)));
    largest = std::isnan(error) ? inf : std::max(largest, error);
  }
  return largest;
}

double absoluteError(Function function, double (*exact)(double), double low, double high) {
  return worst(low, high, [&](float x) { return call(function, x) - exact(x); });
}

double relativeError(Function function, double (*exact)(double), double low, double high) {
  return worst(low, high, [&](float x) { return call(function, x) / exact(x) - 1; });
}

double decode(double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); }
double encode(double c) {
  return c <= 0.0031308 ? 12.92 * c : 1.055 * std::pow(c, 1 / 2.4) - 0.055;
}

}  // namespace

TEST_CASE("each approximation stays within its stated error") {
  CHECK(relativeError(Log2, std::log2, 0.5, 2) < 4e-7);
  CHECK(relativeError(Log2, std::log2, 0, 1e30) < 4e-7);
  CHECK(relativeError(Log2, std::log2, 0, 1e-30) < 4e-7);
  CHECK(relativeError(Exp2, std::exp2, -1, 1) < 3e-7);
  CHECK(relativeError(Exp2, std::exp2, -125, 127) < 3e-7);
  CHECK(relativeError(Exp, std::exp, -2, 2) < 5e-7);
  CHECK(relativeError(Log, std::log, 0, 10) < 5e-7);
  CHECK(relativeError(Sqrt, std::sqrt, 0, 100) <= 0x1p-24);
  CHECK(relativeError(
            Rsqrt, [](double x) { return 1 / std::sqrt(x); }, 0, 100) <= 0x1p-23);
  for (const double reach : {4.0, 10000.0}) {
    CHECK(absoluteError(Sin, std::sin, -reach, reach) < 3e-7);
    CHECK(absoluteError(Cos, std::cos, -reach, reach) < 3e-7);
  }
  CHECK(absoluteError(Asin, std::asin, -1, 1) < 6e-7);
  CHECK(absoluteError(Acos, std::acos, -1, 1) < 6e-7);
  for (const float x : {-3.f, -0.01f, 0.7f}) {
    CHECK(worst(-4, 4, [&](float y) { return call(Atan2, y, x) - std::atan2(double{y}, x); }) <
          6e-7);
  }
  for (const float y : {-2.f, 0.45f, 2.2f, 30.f}) {
    CHECK(worst(0.1, 4, [&](float x) {
            const double exponent = y * std::log2(double{x});
            return (call(Pow, x, y) / std::exp2(exponent) - 1) / (1 + std::abs(exponent));
          }) < 3e-7);
  }
  CHECK(worst(0, 1, [](float c) { return encode(call(DecodeSrgb, c)) - c; }) < 0.01 / 255);
  CHECK(worst(0, 1, [](float c) {
          const auto linear = static_cast<float>(decode(c));
          return call(EncodeSrgb, linear) - encode(linear);
        }) < 0.01 / 255);
}

TEST_CASE("powers and logarithms have Direct3D's edge cases") {
  CHECK(call(Pow, 0, 2) == 0);
  CHECK(call(Pow, 0, -2) == inf);
  CHECK(call(Pow, 1, 30) == 1);
  CHECK(call(Pow, 0.3f, 0) == 1);
  CHECK(call(Pow, 4, 1.5) == 8);
  CHECK(call(Pow, 0.5f, 1000) == 0);
  CHECK(std::isnan(call(Pow, 0, 0)));
  CHECK(std::isnan(call(Pow, -2, 2)));
  CHECK(call(Log2, 0) == -inf);
  CHECK(call(Log2, 1e-40f) == -inf);  // denormals are 0
  CHECK(call(Log2, inf) == inf);
  CHECK(call(Exp2, -inf) == 0);
  CHECK(call(Exp2, 200) == inf);
  for (const Function f : {Log2, Sqrt}) CHECK(std::isnan(call(f, -1)));
  for (const Function f : {Sin, Cos, Frac}) CHECK(std::isnan(call(f, inf)));
  for (const Function f : {Log2, Exp2, Sin, Cos, Acos, Frac}) CHECK(std::isnan(call(f, nan)));
  CHECK(std::abs(call(Sin, 1e30f)) <= 1);
}

TEST_CASE("comparisons and rounding have Direct3D's edge cases") {
  for (const Function f : {Min, Max, MaxWithUniform}) {
    CHECK(call(f, nan, 2) == 2);
    CHECK(call(f, 2, nan) == 2);
    CHECK(call(f, 1, 2) == (f == Min ? 1 : 2));
  }
  CHECK(call(Saturate, nan) == 0);
  CHECK(call(Saturate, inf) == 1);
  CHECK(call(Step, 1, 1) == 1);
  CHECK(call(Step, 1, nan) == 0);
  CHECK(call(Lerp, 1, 3, 2) == 5);
  CHECK(std::isnan(call(Lerp, 1, nan, 0)));
  CHECK(call(Smoothstep, 0, 2, 0.5) == 0.15625);
  CHECK(call(Smoothstep, 2, 0, 0.5) == 0.84375);
  CHECK(call(Smoothstep, 1, 1, 1) == 0);
  CHECK(call(Smoothstep, 1, 1, 1.001f) == 1);
  CHECK(call(Round, 0.5) == 0);
  CHECK(call(Round, 1.5) == 2);
  CHECK(call(Round, 2.5) == 2);
  CHECK(call(Frac, -0.25) == 0.75);
  CHECK(call(Frac, -1e-20f) < 1);
  CHECK(call(Floor, -0.25) == -1);
  CHECK(call(Fmod, -7, 3) == -1);
  CHECK(call(Sign, -3) == -1);
  CHECK(call(ToInt, -2.9f) == -2);
  CHECK(call(ToInt, nan) == 0);
  CHECK(call(ToInt, 1e30f) == 0x1p31f);
  CHECK(call(ToInt, -1e30f) == -0x1p31f);
  CHECK(std::isnan(call(Normalize, 0, 0, 0)));
  CHECK(call(Normalize, 3, 0, 4) == doctest::Approx(0.6));
  CHECK(call(Refract, 0.6f, 0.8f, 0.5) == doctest::Approx(0.3));  // Snell's law
  CHECK(call(Refract, 0.8f, 0.6f, 1.5) == 0);
}

TEST_CASE("colours become bytes with halves rounded up, and sRGB bytes survive decoding") {
  CHECK(call(ThroughByte, 0.3f) == 77);
  CHECK(call(ThroughByte, 0.5f) == 128);
  CHECK(call(ThroughByte, 7) == 255);
  CHECK(call(ThroughByte, nan) == 0);
  for (int byte = 0; byte < 256; ++byte) {
    CHECK(call(ThroughSrgbByte, static_cast<float>(byte)) == static_cast<float>(byte));
  }
}

}  // namespace softshade::test
