#pragma once

#include <cstdint>
#include <string_view>
#include <variant>

#include "softshade/core/image.h"

namespace softshade::assets {

enum class Precision : std::uint8_t { Bytes, AsStored };

bool isPng(std::string_view bytes);
std::variant<Image, Image16> decodePng(std::string_view bytes, Precision precision);

/// JPEG, TGA or BMP.
Image decodeWithStb(std::string_view bytes);

}  // namespace softshade::assets
