#include "softshade/core/image.h"

#include <fmt/core.h>

#include "softshade/core/error.h"
#include "softshade/core/limits.h"

namespace softshade {

void checkImageSize(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1 || width > limits::imageSide || height > limits::imageSide) {
    throw Error(fmt::format("the size {}x{} is out of range: each side must be from 1 to {}", width,
                            height, limits::imageSide));
  }
}

}  // namespace softshade
