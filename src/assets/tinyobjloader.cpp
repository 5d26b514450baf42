// tinyobjloader itself. It is compiled here so that it reads the same numbers on every machine.
// Its calls to the C library find the functions below first, which is also twice as quick.
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace tinyobj {
namespace std {

using namespace ::std;

/// By multiplication alone: the C library's result varies with its version and the CPU.
inline double pow(double base, int exponent) {
  double power = 1;
  for (int bits = exponent < 0 ? -exponent : exponent; bits != 0; bits >>= 1) {
    if ((bits & 1) != 0) power *= base;
    base *= base;
  }
  return exponent < 0 ? 1 / power : power;
}

}  // namespace std

template <std::size_t size>
[[gnu::always_inline]] inline bool isOneOf(char c, const char (&set)[size]) {
  bool found = false;
#pragma GCC unroll 8
  for (std::size_t i = 0; i + 1 < size; ++i) found |= c == set[i];
  return found;
}

template <std::size_t size>
[[gnu::always_inline]] inline std::size_t strspn(const char* text, const char (&set)[size]) {
  std::size_t length = 0;
  while (isOneOf(text[length], set)) ++length;
  return length;
}

template <std::size_t size>
[[gnu::always_inline]] inline std::size_t strcspn(const char* text, const char (&set)[size]) {
  std::size_t length = 0;
  while (text[length] != '\0' && !isOneOf(text[length], set)) ++length;
  return length;
}

/// Stops at the largest int, so that a huge index cannot wrap round to a valid one.
inline int atoi(const char* text) {
  constexpr std::int64_t largest = std::numeric_limits<int>::max();
  const int sign = *text == '-' ? -1 : 1;
  if (*text == '-' || *text == '+') ++text;
  std::int64_t value = 0;
  for (; *text >= '0' && *text <= '9' && value < largest; ++text) value = value * 10 + *text - '0';
  return sign * static_cast<int>(value < largest ? value : largest);
}

}  // namespace tinyobj

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>
