// Loads, stores and shuffles on a vector's 128-bit blocks. When pixels are shaded, each block is
// one 2×2 quad. Plain loads stand in for gather instructions, which are slow on many CPUs.
#pragma once

#include <cstring>

#include "softshade/shading/lanes.h"
#include "softshade/shading/vector.h"

namespace softshade::hlsl {

using BlockTag = hn::Full128<std::int32_t>;
using Block = hn::Vec<BlockTag>;

inline Block loadBlock(const void* from) {
  return hn::LoadU(BlockTag(), static_cast<const std::int32_t*>(from));
}

inline void storeBlock(Block block, void* to) {
  hn::StoreU(block, BlockTag(), static_cast<std::int32_t*>(to));
}

/// The vector whose block b is `blockAt(b)`.
template <int First = 0, int Count = quadsPerVector>
auto joinBlocks(auto blockAt) {
  if constexpr (Count == 1) {
    return blockAt(First);
  } else {
    return hn::Combine(hn::FixedTag<std::int32_t, 4 * Count>(),
                       joinBlocks<First + Count / 2, Count / 2>(blockAt),
                       joinBlocks<First, Count / 2>(blockAt));
  }
}

/// Calls `use(b, block)` with each block of a Highway vector in turn.
template <int First = 0, int Count = quadsPerVector>
void splitBlocks(auto vector, auto use) {
  if constexpr (Count == 1) {
    use(First, vector);
  } else {
    const hn::FixedTag<std::int32_t, 2 * Count> half;
    splitBlocks<First, Count / 2>(hn::LowerHalf(half, vector), use);
    splitBlocks<First + Count / 2, Count / 2>(hn::UpperHalf(half, vector), use);
  }
}

/// Lane `Lane` of each block, in all four of its lanes.
template <int Lane>
Float blockLane(Float x) {
  return hn::Broadcast<Lane>(x.raw);
}

/// Lane i of the result is lane `index[i]` of `table`.
inline Int lookUp(Int table, Int index) {
  return hn::TableLookupLanes(table.raw, hn::IndicesFromVec(IntTag(), index.raw));
}

/// In each block, the first two lanes of `a` and then those of `b`.
inline Int lowerPairs(Int a, Int b) {
  const hn::Repartition<std::uint64_t, IntTag> pairs;
  return hn::BitCast(
      IntTag(), hn::InterleaveLower(pairs, hn::BitCast(pairs, a.raw), hn::BitCast(pairs, b.raw)));
}

/// In each block, the last two lanes of `a` and then those of `b`.
inline Int upperPairs(Int a, Int b) {
  const hn::Repartition<std::uint64_t, IntTag> pairs;
  return hn::BitCast(
      IntTag(), hn::InterleaveUpper(pairs, hn::BitCast(pairs, a.raw), hn::BitCast(pairs, b.raw)));
}

/// Transposes the 4×4 words that each block of the four vectors holds.
inline Vector<Float, 4> transposeBlocks(Int a, Int b, Int c, Int d) {
  const Int abLower = hn::InterleaveLower(IntTag(), a.raw, b.raw);
  const Int abUpper = hn::InterleaveUpper(IntTag(), a.raw, b.raw);
  const Int cdLower = hn::InterleaveLower(IntTag(), c.raw, d.raw);
  const Int cdUpper = hn::InterleaveUpper(IntTag(), c.raw, d.raw);
  return {asfloat(lowerPairs(abLower, cdLower)), asfloat(upperPairs(abLower, cdLower)),
          asfloat(lowerPairs(abUpper, cdUpper)), asfloat(upperPairs(abUpper, cdUpper))};
}

/// For each lane, the four consecutive words at `addressOf(lane)`.
inline Vector<Float, 4> gatherFour(auto addressOf) {
  const auto column = [&](int lane) -> Int {
    return joinBlocks([&](int block) { return loadBlock(addressOf(4 * block + lane)); });
  };
  return transposeBlocks(column(0), column(1), column(2), column(3));
}

/// The reverse: stores each lane's four words at `addressOf(lane)`.
inline void scatterFour(const Vector<Float, 4>& v, auto addressOf) {
  const auto columns = transposeBlocks(asint(v.x), asint(v.y), asint(v.z), asint(v.w));
  const auto store = [&](int lane, Float column) {
    splitBlocks(asint(column).raw,
                [&](int block, Block words) { storeBlock(words, addressOf(4 * block + lane)); });
  };
  store(0, columns.x);
  store(1, columns.y);
  store(2, columns.z);
  store(3, columns.w);
}

/// Each block holds the two words at `addressOf(lane)` for its lane `First`, then those for its
/// lane `First + 1`.
template <int First>
Int gatherPairs(auto addressOf) {
  const hn::Full64<std::int32_t> pair;
  const auto pairAt = [&](int lane) {
    return hn::LoadU(pair, reinterpret_cast<const std::int32_t*>(addressOf(lane)));
  };
  return joinBlocks([&](int block) {
    return hn::Combine(BlockTag(), pairAt(4 * block + First + 1), pairAt(4 * block + First));
  });
}

/// Lanes to be used as addresses. Left alone, compilers extract them one by one, which costs far
/// more than a store and a load.
inline void keepInMemory(LaneArray<std::uint32_t>& lanes) { asm("" : "+m"(lanes)); }

}  // namespace softshade::hlsl
