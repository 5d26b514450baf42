#include "softshade/core/buffer.h"

#include <sys/mman.h>

namespace softshade {
namespace {

constexpr std::size_t cacheLine = 64;
constexpr std::size_t hugePage = 2 << 20;

std::align_val_t alignmentFor(std::size_t bytes) {
  return std::align_val_t{bytes >= hugePage ? hugePage : cacheLine};
}

}  // namespace

void* allocateBulk(std::size_t bytes) {
  void* memory = operator new(bytes, alignmentFor(bytes));
  // Only a hint. Huge pages spare a 1080p image 2,000 page faults, and samplers most TLB misses.
  if (bytes >= hugePage) madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void freeBulk(void* memory, std::size_t bytes) noexcept {
  operator delete(memory, alignmentFor(bytes));
}

}  // namespace softshade
