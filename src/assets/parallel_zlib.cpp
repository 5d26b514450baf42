// libdeflate writes only whole streams, so strips are compressed apart and joined, as pigz does:
// each strip's block is marked as not the last, and an empty stored block pads it to a whole byte.
// That needs the bit at which the block ends, which its end-of-block code gives away. See RFC 1951.
#include "assets/parallel_zlib.h"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <stdexcept>

#include "core/tasks.h"

namespace softshade::assets {
namespace {

using Bytes = std::span<const unsigned char>;

/// libdeflate makes one block of this much.
constexpr std::size_t stripBytes = 32767;
constexpr std::size_t stripsPerTask = 4;
/// For one compressed strip, whatever is in it.
constexpr std::size_t stripRoom = stripBytes + 64;

constexpr unsigned lastBlockFlag = 1;
constexpr unsigned lastDynamicBlock = 0b101;
constexpr std::size_t blockHeaderBits = 3;

class BitReader {
 public:
  explicit BitReader(Bytes bytes) : bytes_(bytes) {}

  unsigned take(int count) {
    unsigned value = 0;
    for (int i = 0; i < count; ++i, ++at_) value |= (bytes_[at_ / 8] >> at_ % 8 & 1) << i;
    return value;
  }

 private:
  Bytes bytes_;
  std::size_t at_ = 0;
};

/// The canonical Huffman code of a symbol, from the lengths of all.
unsigned codeOf(std::span<const unsigned> lengths, std::size_t symbol) {
  const unsigned own = lengths[symbol];
  unsigned code = 0;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const bool comesFirst = lengths[i] < own || (lengths[i] == own && i < symbol);
    if (lengths[i] != 0 && comesFirst) code += 1U << (own - lengths[i]);
  }
  return code;
}

/// Reads a dynamic block's header as far as it takes to know its end-of-block code.
unsigned endOfBlockCode(BitReader bits) {
  constexpr std::array<std::size_t, 19> order{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                              11, 4,  12, 3, 13, 2, 14, 1, 15};
  bits.take(blockHeaderBits);
  const std::size_t symbolCount = 257 + bits.take(5);
  bits.take(5);
  const std::size_t precodeCount = 4 + bits.take(4);
  std::array<unsigned, order.size()> precodeLengths{};
  for (std::size_t i = 0; i < precodeCount; ++i) precodeLengths[order[i]] = bits.take(3);

  // By code, with a 1 in front to tell its length.
  std::array<int, 256> precodeSymbols{};
  precodeSymbols.fill(-1);
  for (int i = 0; i < static_cast<int>(order.size()); ++i) {
    if (precodeLengths[i] == 0) continue;
    precodeSymbols.at(1U << precodeLengths[i] | codeOf(precodeLengths, i)) = i;
  }

  std::vector<unsigned> lengths;
  while (lengths.size() < symbolCount) {
    unsigned code = 1;
    while (precodeSymbols.at(code) < 0) code = code << 1 | bits.take(1);
    const unsigned symbol = precodeSymbols[code];
    if (symbol < 16) lengths.push_back(symbol);
    if (symbol == 16) lengths.insert(lengths.end(), 3 + bits.take(2), unsigned{lengths.back()});
    if (symbol == 17) lengths.insert(lengths.end(), 3 + bits.take(3), 0);
    if (symbol == 18) lengths.insert(lengths.end(), 11 + bits.take(7), 0);
  }
  lengths.resize(symbolCount);
  return codeOf(lengths, 256);
}

unsigned char* putStoredBlock(unsigned char* out, Bytes data, bool hasHeader) {
  if (!hasHeader) *out++ = 0;
  for (const std::size_t length : {data.size(), ~data.size()}) {
    *out++ = static_cast<unsigned char>(length);
    *out++ = static_cast<unsigned char>(length >> 8);
  }
  return std::copy(data.begin(), data.end(), out);
}

/// Rewrites the stream of a strip so that another may follow it, and returns its new end.
unsigned char* leaveOpen(std::span<unsigned char> stream, Bytes strip) {
  const unsigned endCode =
      (stream[0] & 7) == lastDynamicBlock ? endOfBlockCode(BitReader(stream)) : 0;
  // Noise, or the rare block whose end cannot be told from the zeros that pad it.
  if (endCode == 0) return putStoredBlock(stream.data(), strip, false);

  stream[0] ^= lastBlockFlag;
  std::size_t last = stream.size() - 1;
  while (stream[last] == 0) --last;
  const std::size_t usedBits = 8 * last + std::bit_width(stream[last]) + std::countr_zero(endCode);
  // A stored block's header is three zeros, for which the padding may have room.
  const bool hasHeader = usedBits + blockHeaderBits <= 8 * stream.size();
  return putStoredBlock(stream.data() + stream.size(), {}, hasHeader);
}

/// Returns the end of what it wrote.
unsigned char* compressStrips(Bytes data, bool endsStream, unsigned char* out) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  while (!data.empty()) {
    const Bytes strip = data.first(std::min(data.size(), stripBytes));
    data = data.subspan(strip.size());
    constexpr std::size_t room = stripRoom - 5;  // less an empty stored block
    const std::size_t size =
        libdeflate_deflate_compress(compressor.get(), strip.data(), strip.size(), out, room);
    if (size == 0) throw std::logic_error("a strip is larger compressed than stored");
    out = endsStream && data.empty() ? out + size : leaveOpen({out, size}, strip);
  }
  return out;
}

}  // namespace

Buffer<unsigned char> compressZlib(Bytes data) {
  constexpr std::array<unsigned char, 2> header{0x78, 0x01};
  constexpr std::size_t taskBytes = stripsPerTask * stripBytes;
  std::vector<std::vector<unsigned char>> pieces((data.size() + taskBytes - 1) / taskBytes);
  runBlocks(data.size(), taskBytes, [&](std::size_t begin, std::size_t end) {
    Buffer<unsigned char> room(stripsPerTask * stripRoom);
    pieces[begin / taskBytes].assign(room.data(), compressStrips(data.subspan(begin, end - begin),
                                                                 end == data.size(), room.data()));
  });

  std::size_t size = header.size() + 4;
  for (const auto& piece : pieces) size += piece.size();
  Buffer<unsigned char> stream(size);
  unsigned char* out = std::copy(header.begin(), header.end(), stream.data());
  for (const auto& piece : pieces) out = std::copy(piece.begin(), piece.end(), out);
  const std::uint32_t checksum = libdeflate_adler32(1, data.data(), data.size());
  for (const int shift : {24, 16, 8, 0}) *out++ = static_cast<unsigned char>(checksum >> shift);
  return stream;
}

}  // namespace softshade::assets
