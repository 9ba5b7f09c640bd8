// Converts between rows, which hold one lane's element each, and slices, which hold one coefficient in each
// Word.
#pragma once

#include "bitslice/isa.hpp"

namespace pairslice::bitslice {

template <InstructionSet Isa>
struct Transposer {
  using Word = typename Isa::Word;

  // `row(lane)` points to that lane's element, of `bits` coefficients. Lanes from `count` on read as zero.
  // The slice has a coefficient every kStep words.
  template <std::size_t kStep = 1, class Rows>
  static void load(Word* slice, std::size_t bits, const Rows& row, std::size_t count) {
    const std::uint64_t* rows[kLanes<Isa>];
    for (std::size_t lane = 0; lane < count; ++lane) rows[lane] = row(lane);
    for (std::size_t first = 0; first < bits; first += 64) {
      Word block[64];
      for (std::size_t i = 0; i < 64; ++i) {
        Word word{};
#pragma GCC unroll 8
        for (std::size_t k = 0; k < kLanes<Isa> / 64; ++k) {
          word[k] = 64 * k + i < count ? rows[64 * k + i][first / 64] : 0;
        }
        block[i] = word;
      }
      transpose(block);
      for (std::size_t i = 0; i < 64 && first + i < bits; ++i) slice[(first + i) * kStep] = block[i];
    }
  }

  template <std::size_t kStep = 1, class Rows>
  static void store(const Rows& row, std::size_t count, const Word* slice, std::size_t bits) {
    for (std::size_t first = 0; first < bits; first += 64) {
      Word block[64];
      for (std::size_t i = 0; i < 64; ++i) block[i] = first + i < bits ? slice[(first + i) * kStep] : Word{};
      transpose(block);
      for (std::size_t lane = 0; lane < count; ++lane) row(lane)[first / 64] = block[lane % 64][lane / 64];
    }
  }

 private:
  // Transposes a 64×64 bit matrix in each 64-bit part of the words, by swapping off-diagonal blocks.
  static void transpose(Word* block) {
    for (std::size_t i = 0; i < 8; ++i) three_levels<8>(block + i);
    for (std::size_t i = 0; i < 8; ++i) three_levels<1>(block + 8 * i);
  }

  // The swaps at distances 4, 2 and 1 times kStride, on eight words held in registers.
  template <std::size_t kStride>
  static void three_levels(Word* block) {
    Word words[8];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) words[i] = block[i * kStride];
#pragma GCC unroll 3
    for (std::size_t level = 0; level < 3; ++level) {
      const std::size_t distance = std::size_t{4} >> level;
      const std::size_t shift = distance * kStride;
      const std::uint64_t low_halves = ~std::uint64_t{0} / ((std::uint64_t{1} << shift) + 1);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 8; ++i) {
        if ((i & distance) != 0) continue;
        const Word swapped = (words[i] >> shift ^ words[i + distance]) & low_halves;
        words[i + distance] ^= swapped;
        words[i] ^= swapped << shift;
      }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) block[i * kStride] = words[i];
  }
};

}  // namespace pairslice::bitslice
