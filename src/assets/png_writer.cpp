#include <libdeflate.h>

#include <atomic>
#include <cstring>

#include "assets/parallel_zlib.h"
#include "core/tasks.h"
#include "softshade/assets/files.h"
#include "softshade/assets/image_files.h"
#include "softshade/core/error.h"

namespace softshade {
namespace {

/// stb_image_write's memory, which lives until the picture is encoded.
thread_local std::vector<Buffer<unsigned char>> scratch;

unsigned char* allocateScratch(std::size_t bytes) { return scratch.emplace_back(bytes).data(); }

unsigned char* compress(const unsigned char* data, int size, int* compressedSize, int /*level*/) {
  Buffer<unsigned char> compressed = assets::compressZlib({data, data + size});
  *compressedSize = static_cast<int>(compressed.size());
  return scratch.emplace_back(std::move(compressed)).data();
}

}  // namespace
}  // namespace softshade

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC(bytes) softshade::allocateScratch(bytes)
#define STBIW_REALLOC(memory, bytes) nullptr  // only its own deflate would need this
#define STBIW_FREE(memory) static_cast<void>(memory)
#define STBIW_ZLIB_COMPRESS softshade::compress
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, size)
#include <stb/stb_image_write.h>

namespace softshade {
namespace {

constexpr std::size_t pixelsPerTask = 1 << 17;

/// The image without its alpha; empty unless every pixel is opaque.
Buffer<unsigned char> packOpaque(std::span<const Rgba8> pixels) {
  Buffer<unsigned char> rgb(pixels.size() * 3);
  std::atomic<bool> opaque = true;
  runBlocks(pixels.size(), pixelsPerTask, [&](std::size_t begin, std::size_t end) {
    if (!opaque) return;
    const Rgba8* pixel = &pixels[begin];
    const Rgba8* last = &pixels[end - 1];
    unsigned char* out = &rgb[begin * 3];
    unsigned alpha = last->a;
    // Whole pixels are quicker to copy, and each one covers the alpha of the one before.
    for (; pixel != last; ++pixel, out += 3) {
      alpha &= pixel->a;
      std::memcpy(out, pixel, 4);
    }
    std::memcpy(out, last, 3);
    if (alpha != 255) opaque = false;
  });
  return opaque ? std::move(rgb) : Buffer<unsigned char>();
}

template <class Consumer>
void encode(const unsigned char* pixels, glm::ivec2 sides, int channels, Consumer consume) {
  // Up suits rendered pictures, and trying all five filters takes longer than compressing.
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = 2;
  struct ScratchRelease {
    ~ScratchRelease() { scratch.clear(); }
  } const release;
  int size = 0;
  const unsigned char* png = stbi_write_png_to_mem(pixels, 0, sides.x, sides.y, channels, &size);
  consume(std::string_view(reinterpret_cast<const char*>(png), size));
}

template <class Consumer>
void encode(const Image& image, Consumer consume) {
  checkImageSize(image.width(), image.height());
  const Buffer<unsigned char> rgb = packOpaque(image.pixels());
  const unsigned char* pixels = rgb.empty() ? &image.pixels().front().r : rgb.data();
  encode(pixels, image.size(), rgb.empty() ? 4 : 3, consume);
}

std::string chunkOf(const std::string& typeAndData) {
  const auto bigEndian = [](std::size_t n) {
    return std::string{char(n >> 24), char(n >> 16), char(n >> 8), char(n)};
  };
  return bigEndian(typeAndData.size() - 4) + typeAndData +
         bigEndian(libdeflate_crc32(0, typeAndData.data(), typeAndData.size()));
}

}  // namespace

std::string encodePng(const Image& image) {
  std::string bytes;
  encode(image, [&](std::string_view png) { bytes = png; });
  return bytes;
}

// stb_image_write knows no palettes, but a grey PNG differs from such a one only before its pixels.
std::string encodePng(const PaletteImage& image) {
  checkImageSize(image.indices.width(), image.indices.height());
  std::string bytes;
  encode(image.indices.pixels().data(), image.indices.size(), 1,
         [&](std::string_view png) { bytes = png; });
  std::string header = bytes.substr(12, 17);  // IHDR's type and data
  header[13] = 3;                             // the colour type
  std::string palette = "PLTE";
  for (const glm::u8vec3 c : image.palette) palette += {char(c.r), char(c.g), char(c.b)};
  return bytes.replace(8, 25, chunkOf(header) + chunkOf(palette));
}

void savePng(const Image& image, const std::filesystem::path& file) {
  encode(image, [&](std::string_view png) { writeFile(file, png); });
}

}  // namespace softshade
