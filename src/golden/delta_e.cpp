// CIEDE2000 as in Sharma, Wu and Dalal, "The CIEDE2000 Color-Difference Formula" (2005).
// It judges pixels and makes none, so it may use the C library's maths.
#include "softshade/golden/delta_e.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>

namespace softshade {
namespace {

constexpr double degree = std::numbers::pi / 180;

double square(double x) { return x * x; }

double decodeSrgb(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

double labCurve(double t) {
  return t > 216.0 / 24389 ? std::cbrt(t) : (24389.0 / 27 * t + 16) / 116;
}

/// From linear sRGB. The matrix's rows are divided by the D65 white point.
glm::dvec3 labOf(glm::dvec3 rgb) {
  const double x = labCurve((0.4124564 * rgb.r + 0.3575761 * rgb.g + 0.1804375 * rgb.b) / 0.95047);
  const double y = labCurve(0.2126729 * rgb.r + 0.7151521 * rgb.g + 0.0721750 * rgb.b);
  const double z = labCurve((0.0193339 * rgb.r + 0.1191920 * rgb.g + 0.9503041 * rgb.b) / 1.08883);
  return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

/// Blended on the encoded values, as browsers and image viewers do.
template <class Pixel>
glm::dvec3 labOver(Pixel pixel, double background) {
  const glm::dvec4 color =
      glm::dvec4(pixel) / double{std::numeric_limits<typename Pixel::value_type>::max()};
  const glm::dvec3 seen = glm::dvec3(color) * color.a + background * (1 - color.a);
  return labOf({decodeSrgb(seen.r), decodeSrgb(seen.g), decodeSrgb(seen.b)});
}

template <class Pixel>
double deltaEOverBackgrounds(Pixel first, Pixel second) {
  return std::max(deltaE(labOver(first, 0), labOver(second, 0)),
                  deltaE(labOver(first, 1), labOver(second, 1)));
}

glm::dvec3 labOfOpaque(Rgba8 pixel) {
  static const auto linear = [] {
    std::array<double, 256> table{};
    for (int level = 0; level < 256; ++level) table[level] = decodeSrgb(level / 255.0);
    return table;
  }();
  return labOf({linear[pixel.r], linear[pixel.g], linear[pixel.b]});
}

/// Rises from 0 for greys to 1 for vivid colours.
double vividness(double chroma) {
  const double seventh = square(square(chroma)) * square(chroma) * chroma;
  return std::sqrt(seventh / (seventh + 6103515625.0));  // 25 to the 7th
}

double lengthOf(std::complex<double> z) { return std::sqrt(square(z.real()) + square(z.imag())); }

/// The real part of a × b: for unit numbers, the cosine of the sum of their angles.
double cosineOfSum(std::complex<double> a, std::complex<double> b) {
  return a.real() * b.real() - a.imag() * b.imag();
}

/// The paper's T, for a hue given as a unit number, whose powers are the multiples of its angle.
double hueWeight(std::complex<double> hue) {
  static const std::array phases = {std::polar(1.0, -30 * degree), std::polar(1.0, 6 * degree),
                                    std::polar(1.0, -63 * degree)};
  const std::complex<double> twice = hue * hue;
  return 1 - 0.17 * cosineOfSum(hue, phases[0]) + 0.24 * twice.real() +
         0.32 * cosineOfSum(twice * hue, phases[1]) - 0.20 * cosineOfSum(twice * twice, phases[2]);
}

}  // namespace

// Each colour's (a', b) is a complex number here, which spares all of the paper's angles but one.
double deltaE(glm::dvec3 first, glm::dvec3 second) {
  const double plainChroma = (lengthOf({first.y, first.z}) + lengthOf({second.y, second.z})) / 2;
  const double stretch = 1.5 - 0.5 * vividness(plainChroma);
  const std::complex<double> z1{first.y * stretch, first.z};
  const std::complex<double> z2{second.y * stretch, second.z};
  const double c1 = lengthOf(z1);
  const double c2 = lengthOf(z2);
  const double chroma = (c1 + c2) / 2;

  const double fromMiddle = square((first.x + second.x) / 2 - 50);
  const double dL = (second.x - first.x) / (1 + 0.015 * fromMiddle / std::sqrt(20 + fromMiddle));
  const double dC = (c2 - c1) / (1 + 0.045 * chroma);
  if (c1 * c2 == 0) return std::sqrt(square(dL) + square(dC));

  const std::complex<double> halfTurn = std::sqrt(z2 * std::conj(z1) / (c1 * c2));
  const std::complex<double> hue = z1 / c1 * halfTurn;
  const double dH =
      2 * std::sqrt(c1 * c2) * halfTurn.imag() / (1 + 0.015 * chroma * hueWeight(hue));

  const double hueDegrees = std::arg(-hue) / degree + 180;
  const double blueness = std::exp(-square((hueDegrees - 275) / 25));
  const double rotation = -2 * vividness(chroma) * std::sin(60 * degree * blueness);
  return std::sqrt(square(dL) + square(dC) + square(dH) + rotation * dC * dH);
}

double deltaE(Rgba8 first, Rgba8 second) {
  const bool opaque = first.a == 255 && second.a == 255;
  return opaque ? deltaE(labOfOpaque(first), labOfOpaque(second))
                : deltaEOverBackgrounds(first, second);
}

double deltaE(Rgba16 first, Rgba16 second) { return deltaEOverBackgrounds(first, second); }

}  // namespace softshade
