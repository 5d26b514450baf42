#include "softshade/assets/image_files.h"

#include <limits>

#include "assets/image_decoders.h"
#include "assets/input.h"

namespace softshade {
namespace {

using assets::Precision;

constexpr std::size_t maxFileBytes = std::numeric_limits<int>::max();

std::variant<Image, Image16> decode(std::string_view bytes, Precision precision) {
  assets::refusePlaceholder(bytes);
  if (bytes.size() > maxFileBytes) throw Error("the image is past the limit of 2 GiB");
  if (assets::isPng(bytes)) return assets::decodePng(bytes, precision);
  return assets::decodeWithStb(bytes);
}

std::variant<Image, Image16> load(const std::filesystem::path& file, Precision precision) {
  const Buffer<char> bytes = assets::readBulk(file, maxFileBytes);
  return assets::blaming(file, [&] { return decode(assets::viewOf(bytes), precision); });
}

}  // namespace

Image decodeImage(std::string_view bytes) {
  return std::get<Image>(decode(bytes, Precision::Bytes));
}

Image loadImage(const std::filesystem::path& file) {
  return std::get<Image>(load(file, Precision::Bytes));
}

std::variant<Image, Image16> loadImageExactly(const std::filesystem::path& file) {
  return load(file, Precision::AsStored);
}

}  // namespace softshade
