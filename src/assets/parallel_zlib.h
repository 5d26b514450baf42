#pragma once

#include <span>

#include "softshade/core/buffer.h"

namespace softshade::assets {

/// A zlib stream, compressed quickly and in parallel. Its bytes do not depend on the threads.
Buffer<unsigned char> compressZlib(std::span<const unsigned char> data);

}  // namespace softshade::assets
