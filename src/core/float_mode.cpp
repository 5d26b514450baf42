#include "softshade/core/float_mode.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace softshade {
namespace {

#if defined(__x86_64__)
// MXCSR: every exception masked, denormal inputs are zero, denormal results are flushed.
constexpr std::uint64_t direct3dMode = 0x1F80 | 0x0040 | 0x8000;

std::uint64_t currentMode() { return _mm_getcsr(); }
void setMode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#else
// FPCR: flush to zero.
constexpr std::uint64_t direct3dMode = 1 << 24;

std::uint64_t currentMode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void setMode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#endif

}  // namespace

ScopedFloatMode::ScopedFloatMode() : saved_(currentMode()) { setMode(direct3dMode); }

ScopedFloatMode::~ScopedFloatMode() { setMode(saved_); }

}  // namespace softshade
