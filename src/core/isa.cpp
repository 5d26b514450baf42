#include "softshade/core/isa.h"

#include <algorithm>
#include <array>
#include <string>

#include "softshade/core/error.h"

namespace softshade {
namespace {

constexpr std::array<std::string_view, 4> names{"avx512", "avx2", "sse4", "neon"};

}  // namespace

std::string_view nameOf(Isa isa) { return names.at(static_cast<std::size_t>(isa)); }

Isa parseIsa(std::string_view name) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Isa>(i);
  }
  throw Error("unknown instruction set \"" + std::string(name) +
              "\"; use avx512, avx2, sse4 or neon");
}

std::vector<Isa> supportedIsas() {
#if defined(__x86_64__)
  // The features that cmake/PerIsa.cmake enables. Loading Highway's shared library to ask it
  // would add to every start.
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
  std::vector<Isa> isas;
  if (avx512) isas.push_back(Isa::Avx512);
  if (avx2) isas.push_back(Isa::Avx2);
  if (sse4) isas.push_back(Isa::Sse4);
  return isas;
#else
  return {Isa::Neon};
#endif
}

Isa bestIsa() {
  const std::vector<Isa> isas = supportedIsas();
  if (isas.empty()) throw Error("this CPU is too old: softshade needs SSE4.2 or NEON");
  return isas.front();
}

void requireIsa(Isa isa) {
  if (std::ranges::count(supportedIsas(), isa) != 0) return;
  throw Error("this CPU cannot run " + std::string(nameOf(isa)) + "; its best is " +
              std::string(nameOf(bestIsa())));
}

}  // namespace softshade
