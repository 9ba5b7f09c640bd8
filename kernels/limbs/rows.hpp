// Moves an element's words between the rows of a slice and the lanes of vectors.
#pragma once

#include <utility>

#include "kernels/limbs/radix.hpp"

namespace pairslice::kernels::limbs {

// Two words of each row move at once, since a vector that is filled word by word in memory waits for each
// store.
template <class Radix>
struct Transposer {
  using Word = typename Radix::Word;
  static constexpr int kWords = Radix::kShape.words;
  static constexpr std::size_t kLanes = sizeof(Word) / sizeof(std::uint64_t);
  using Row = Words<Word, kWords>;

  [[gnu::always_inline]] static void read(Row& row, const std::uint64_t* const* from) {
    PAIRSLICE_UNROLL for (int w = 0; w + 1 < kWords; w += 2) {
      const Word even = pairs<kLanes / 2>(from, w);
      const Word odd = pairs<kLanes / 2>(from + 1, w);
      row.at[w] = interleave<0>(even, odd, std::make_index_sequence<kLanes>{});
      row.at[w + 1] = interleave<1>(even, odd, std::make_index_sequence<kLanes>{});
    }
    for (std::size_t lane = 0; kWords % 2 != 0 && lane < kLanes; ++lane)
      row.at[kWords - 1][lane] = from[lane][kWords - 1];
  }

  [[gnu::always_inline]] static void write(std::uint64_t* const* to, const Row& row) {
    PAIRSLICE_UNROLL for (int w = 0; w + 1 < kWords; w += 2) {
      const Word sides[2] = {interleave<0>(row.at[w], row.at[w + 1], std::make_index_sequence<kLanes>{}),
                             interleave<1>(row.at[w], row.at[w + 1], std::make_index_sequence<kLanes>{})};
      PAIRSLICE_UNROLL for (std::size_t lane = 0; lane < kLanes; ++lane) __builtin_memcpy(
          to[lane] + w, reinterpret_cast<const Pair*>(&sides[lane % 2]) + lane / 2, sizeof(Pair));
    }
    for (std::size_t lane = 0; kWords % 2 != 0 && lane < kLanes; ++lane)
      to[lane][kWords - 1] = row.at[kWords - 1][lane];
  }

 private:
  using Pair = std::uint64_t __attribute__((vector_size(16)));

  // Words w and w + 1 of every second row, side by side.
  template <std::size_t kCount>
  [[gnu::always_inline]] static auto pairs(const std::uint64_t* const* from, int w) {
    if constexpr (kCount == 1) {
      Pair pair;
      __builtin_memcpy(&pair, from[0] + w, sizeof pair);
      return pair;
    } else {
      return join(pairs<kCount / 2>(from, w), pairs<kCount / 2>(from + kCount, w),
                  std::make_index_sequence<2 * kCount>{});
    }
  }

  template <class Half, std::size_t... kIndex>
  [[gnu::always_inline]] static auto join(Half low, Half high, std::index_sequence<kIndex...> /*all*/) {
    return __builtin_shufflevector(low, high, kIndex...);
  }

  // Lane 2i gets lane 2i + kSide of a, and lane 2i + 1 gets that of b.
  template <std::size_t kSide, std::size_t... kIndex>
  [[gnu::always_inline]] static Word interleave(Word a, Word b, std::index_sequence<kIndex...> /*all*/) {
    return __builtin_shufflevector(a, b, (kIndex / 2 * 2 + kSide + kIndex % 2 * kLanes)...);
  }
};

}  // namespace pairslice::kernels::limbs
