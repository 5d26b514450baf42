// libspng decodes, but its zlib is slow. So libdeflate inflates the pixel data first, and libspng
// is shown the same file with that data in stored (uncompressed) deflate blocks.
#include <fmt/core.h>
#include <libdeflate.h>
#include <spng.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "assets/image_decoders.h"
#include "softshade/core/error.h"

namespace softshade::assets {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t chunkFrame = 12;  // length, type and CRC

[[noreturn]] void damaged(std::string_view cause) {
  throw Error(fmt::format("the PNG is damaged: {}", cause));
}

void check(int status) {
  if (status == SPNG_EMEM) throw std::bad_alloc();
  if (status != SPNG_OK) damaged(spng_strerror(status));
}

std::uint32_t bigEndianAt(std::string_view bytes, std::size_t offset) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(offset, 4)) value = value << 8 | std::uint8_t(byte);
  return value;
}

struct Chunks {
  std::vector<std::string_view> description;  // whole chunks that say how to read the pixels
  std::vector<std::string_view> pixelData;    // the contents of the IDAT chunks
};

Chunks checkedChunks(std::string_view bytes) {
  Chunks chunks;
  for (bytes.remove_prefix(signature.size());;) {
    const std::size_t length = bigEndianAt(bytes, 0);
    if (bytes.size() < chunkFrame + length) throw Error("the PNG is cut short");
    if (libdeflate_crc32(0, &bytes[4], 4 + length) != bigEndianAt(bytes, 8 + length)) {
      damaged("a chunk fails its checksum");
    }
    const std::string_view type = bytes.substr(4, 4);
    const bool critical = (type[0] & 0x20) == 0;
    if (type == "IEND") return chunks;
    if (type == "IDAT") {
      chunks.pixelData.push_back(bytes.substr(8, length));
    } else if (critical || type == "tRNS") {
      chunks.description.push_back(bytes.substr(0, chunkFrame + length));
    }
    bytes.remove_prefix(chunkFrame + length);
  }
}

/// Of a filtered row: a byte that names the filter, then the pixels.
std::size_t rowBytesOf(const spng_ihdr& header) {
  constexpr std::array<std::size_t, 7> channelsOfColorType{1, 0, 3, 1, 2, 0, 4};
  return 1 + (channelsOfColorType.at(header.color_type) * header.bit_depth * header.width + 7) / 8;
}

/// The pixel data in one piece.
class CompressedRows {
 public:
  explicit CompressedRows(const std::vector<std::string_view>& pieces) {
    if (pieces.empty()) damaged("it has no pixel data");
    bytes_ = pieces.front();
    if (pieces.size() == 1) return;
    std::size_t size = 0;
    for (const std::string_view piece : pieces) size += piece.size();
    joined_.resize(size);
    char* out = joined_.data();
    for (const std::string_view piece : pieces) out = std::copy(piece.begin(), piece.end(), out);
    bytes_ = {joined_.data(), size};
  }

  /// Nothing if they do not fit.
  std::optional<std::string_view> inflateInto(std::span<char> room) const {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        inflater(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    std::size_t size = 0;
    const libdeflate_result result = libdeflate_zlib_decompress(
        inflater.get(), bytes_.data(), bytes_.size(), room.data(), room.size(), &size);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return std::nullopt;
    if (result != LIBDEFLATE_SUCCESS) damaged("its pixel data does not decompress");
    return std::string_view(room.data(), size);
  }

 private:
  Buffer<char> joined_;
  std::string_view bytes_;
};

/// The file that libspng reads, strung together from pieces. Its checksums are left at zero.
class PiecedFile {
 public:
  void append(std::string_view piece) { pieces_.push_back(piece); }

  void appendPixelData(std::string_view rows) {
    constexpr std::size_t maxBlock = 0xFFFF;
    appendIdat("\x78\x01", {});
    while (!rows.empty()) {
      const std::string_view block = rows.substr(0, maxBlock);
      rows.remove_prefix(block.size());
      const std::size_t size = block.size();
      appendIdat({char(rows.empty()), char(size), char(size >> 8), char(~size), char(~size >> 8)},
                 block);
    }
    appendIdat(std::string(4, '\0'), {});
    append("\0\0\0\0IEND\0\0\0\0"sv);
  }

  static int read(spng_ctx* /*context*/, void* self, void* destination, std::size_t size) {
    std::deque<std::string_view>& pieces = static_cast<PiecedFile*>(self)->pieces_;
    for (auto* out = static_cast<char*>(destination); size > 0;) {
      if (pieces.empty()) return SPNG_IO_EOF;
      const std::size_t count = pieces.front().copy(out, size);
      pieces.front().remove_prefix(count);
      if (pieces.front().empty()) pieces.pop_front();
      out += count;
      size -= count;
    }
    return SPNG_OK;
  }

 private:
  void appendIdat(const std::string& head, std::string_view body) {
    const std::size_t size = head.size() + body.size();
    const std::string length{0, char(size >> 16), char(size >> 8), char(size)};
    append(heads_.emplace_back(length + "IDAT" + head));
    append(body);
    append("\0\0\0\0"sv);
  }

  std::deque<std::string_view> pieces_;
  std::deque<std::string> heads_;
};

template <class Pixel>
BasicImage<Pixel> decodePixels(spng_ctx* context, const spng_ihdr& header,
                               const CompressedRows& compressed, PiecedFile& file) {
  BasicImage<Pixel> image(static_cast<int>(header.width), static_cast<int>(header.height));
  const std::span pixels(reinterpret_cast<char*>(image.pixels().data()),
                         image.pixels().size_bytes());
  const std::size_t rowsSize = rowBytesOf(header) * header.height;

  // Fresh memory is slow to touch. Rows that are no longer than the image's can wait at its end,
  // where each is read before the pixels reach it.
  std::optional<std::string_view> rows;
  if (header.interlace_method == 0 && rowsSize <= pixels.size()) {
    rows = compressed.inflateInto(pixels.last(rowsSize));
  }
  Buffer<char> room;
  if (!rows) {
    // Each of seven interlaced passes rounds up, and some encoders write a little too much.
    room.resize(rowsSize + std::size_t{7} * header.height + 4096);
    rows = compressed.inflateInto(room);
  }
  if (!rows) damaged("it holds more pixels than its size says");

  file.appendPixelData(*rows);
  const int format = std::is_same_v<Pixel, Rgba16> ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8;
  check(spng_decode_image(context, pixels.data(), pixels.size(), format, SPNG_DECODE_TRNS));
  return image;
}

}  // namespace

bool isPng(std::string_view bytes) { return bytes.starts_with(signature); }

std::variant<Image, Image16> decodePng(std::string_view bytes, Precision precision) {
  const Chunks chunks = checkedChunks(bytes);
  PiecedFile file;
  file.append(signature);
  for (const std::string_view chunk : chunks.description) file.append(chunk);

  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(
      spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free);
  if (!context) throw std::bad_alloc();
  check(spng_set_crc_action(context.get(), SPNG_CRC_USE, SPNG_CRC_USE));
  check(spng_set_png_stream(context.get(), PiecedFile::read, &file));
  spng_ihdr header{};
  check(spng_get_ihdr(context.get(), &header));
  checkImageSize(header.width, header.height);

  const CompressedRows compressed(chunks.pixelData);
  if (header.bit_depth == 16 && precision == Precision::AsStored) {
    return decodePixels<Rgba16>(context.get(), header, compressed, file);
  }
  return decodePixels<Rgba8>(context.get(), header, compressed, file);
}

}  // namespace softshade::assets
