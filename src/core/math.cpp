// Taylor series in double after an exact range reduction: plain, and fast enough for set-up work.
#include "softshade/core/math.h"

#include <cmath>
#include <glm/geometric.hpp>
#include <limits>

namespace softshade::math {
namespace {

constexpr double ln2 = 0.69314718055994530942;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// The sine of (quarters + extraQuarters) × 90°.
double sinQuarters(double quarters, int extraQuarters) {
  if (!std::isfinite(quarters)) return notANumber;
  const double whole = std::floor(quarters + 0.5);
  const double x = (quarters - whole) * (pi / 2);
  const int quadrant = (static_cast<int>(std::fmod(whole, 4)) + extraQuarters) & 3;
  const bool useCosine = (quadrant & 1) != 0;
  double sum = 1;
  for (int n = useCosine ? 16 : 17; n > 1; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
  if (!useCosine) sum *= x;
  return quadrant >= 2 ? -sum : sum;
}

/// x + sign·x³/3 + x⁵/5 + ..., for |x| < 0.2: atanh, or atan if `sign` is -1.
double oddSeries(double x, double sign) {
  double sum = 0;
  for (int n = 21; n > 0; n -= 2) sum = 1.0 / n + sign * x * x * sum;
  return x * sum;
}

/// For 0 ≤ x ≤ 1.
double atan(double x) {
  for (int halving = 0; halving < 2; ++halving) x /= 1 + std::sqrt(1 + x * x);
  return 4 * oddSeries(x, -1);
}

}  // namespace

double sin(double radians) { return sinQuarters(radians / (pi / 2), 0); }
double cos(double radians) { return sinQuarters(radians / (pi / 2), 1); }
double sinDegrees(double degrees) { return sinQuarters(degrees / 90, 0); }
double cosDegrees(double degrees) { return sinQuarters(degrees / 90, 1); }

double atan2(double y, double x) {
  const double across = std::abs(x);
  const double up = std::abs(y);
  if (across == 0 && up == 0) return 0;
  double angle = up <= across ? atan(up / across) : pi / 2 - atan(across / up);
  if (x < 0) angle = pi - angle;
  return y < 0 ? -angle : angle;
}

double acos(double x) { return atan2(std::sqrt((1 - x) * (1 + x)), x); }

double exp2(double x) {
  if (std::isnan(x)) return x;
  if (std::abs(x) > 1100) return x > 0 ? infinity : 0;
  const double whole = std::floor(x + 0.5);
  const double rest = (x - whole) * ln2;
  double sum = 1;
  for (int n = 13; n > 0; --n) sum = 1 + sum * rest / n;
  return std::ldexp(sum, static_cast<int>(whole));
}

double log2(double x) {
  if (x == 0) return -infinity;
  if (x < 0) return notANumber;
  if (!std::isfinite(x)) return x;
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::sqrt(0.5)) {
    mantissa *= 2;
    --exponent;
  }
  return exponent + 2 / ln2 * oddSeries((mantissa - 1) / (mantissa + 1), 1);
}

double pow(double base, double exponent) { return exp2(exponent * log2(base)); }

float srgbToLinear(float value) {
  if (value <= 0.04045f) return value / 12.92f;
  return static_cast<float>(value < 1 ? pow((value + 0.055) / 1.055, 2.4) : pow(value, 2.2));
}

float linearToSrgb(float value) {
  if (value <= 0.0031308f) return value * 12.92f;
  return static_cast<float>(value < 1 ? 1.055 * pow(value, 1 / 2.4) - 0.055 : pow(value, 1 / 2.2));
}

glm::vec4 srgbToLinear(glm::vec4 color) {
  return {srgbToLinear(color.r), srgbToLinear(color.g), srgbToLinear(color.b), color.a};
}

glm::vec4 linearToSrgb(glm::vec4 color) {
  return {linearToSrgb(color.r), linearToSrgb(color.g), linearToSrgb(color.b), color.a};
}

glm::mat3 eulerRotation(glm::vec3 degrees) {
  if (degrees == glm::vec3(0)) return glm::mat3(1);
  const glm::dvec3 s(sinDegrees(degrees.x), sinDegrees(degrees.y), sinDegrees(degrees.z));
  const glm::dvec3 c(cosDegrees(degrees.x), cosDegrees(degrees.y), cosDegrees(degrees.z));
  // GLM takes columns.
  const glm::dmat3 aboutX(1, 0, 0, 0, c.x, s.x, 0, -s.x, c.x);
  const glm::dmat3 aboutY(c.y, 0, -s.y, 0, 1, 0, s.y, 0, c.y);
  const glm::dmat3 aboutZ(c.z, s.z, 0, -s.z, c.z, 0, 0, 0, 1);
  return aboutY * aboutX * aboutZ;
}

glm::mat3 lookRotation(glm::vec3 forward) {
  if (forward == glm::vec3(0)) return glm::mat3(1);
  const glm::dvec3 z = glm::normalize(glm::dvec3(forward));
  const bool vertical = z.x == 0 && z.z == 0;
  const glm::dvec3 x = vertical ? glm::dvec3(1, 0, 0) : glm::normalize(glm::dvec3(z.z, 0, -z.x));
  return glm::dmat3(x, glm::cross(z, x), z);
}

glm::mat4 transform(glm::vec3 position, const glm::mat3& rotation, glm::vec3 scale) {
  return {glm::vec4(rotation[0] * scale.x, 0), glm::vec4(rotation[1] * scale.y, 0),
          glm::vec4(rotation[2] * scale.z, 0), glm::vec4(position, 1)};
}

}  // namespace softshade::math
