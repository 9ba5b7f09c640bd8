// Polynomial products as loops over generated circuits (bitslice/generator/karatsuba.hpp).
#pragma once

#include "bitslice/isa.hpp"

namespace pairslice::bitslice {

// A generated Stage is either the leaf, with multiply(), or has expand(), combine() and an Inner stage.
template <class Stage>
struct Karatsuba {
  using Word = typename Stage::Word;
  static constexpr bool kIsLeaf = !requires { typename Stage::Inner; };

  static constexpr std::size_t scratch_words() {
    if constexpr (kIsLeaf) {
      return 0;
    } else {
      using Inner = typename Stage::Inner;
      return 4 * Stage::kSums * Inner::kSize + Karatsuba<Inner>::scratch_words();
    }
  }

  // out (2 kSize words) = a * b (kSize words each). Only a and b may overlap.
  static void multiply(Word* out, const Word* a, const Word* b, Word* scratch, Word* spill) {
    if constexpr (kIsLeaf) {
      Stage::multiply(out, a, b, spill);
    } else {
      constexpr std::size_t kLimb = Stage::Inner::kSize;
      Word* const a_sums = scratch;
      Word* const b_sums = a_sums + Stage::kSums * kLimb;
      Word* const products = b_sums + Stage::kSums * kLimb;
      Word* const rest = products + 2 * Stage::kSums * kLimb;
      for (std::size_t i = 0; i < kLimb; ++i) Stage::expand(a_sums + i, a + i, spill);
      for (std::size_t i = 0; i < kLimb; ++i) Stage::expand(b_sums + i, b + i, spill);
      for (std::size_t k = 0; k < Stage::kProducts; ++k) {
        const bool sum = Stage::kFactorIsSum[k];
        const std::size_t offset = Stage::kFactorOffset[k];
        Karatsuba<typename Stage::Inner>::multiply((sum ? products : out) + 2 * offset,
                                                   (sum ? a_sums : a) + offset, (sum ? b_sums : b) + offset,
                                                   rest, spill);
      }
      for (std::size_t i = 0; i < kLimb; ++i) Stage::combine(out + i, products + i, spill);
    }
  }
};

}  // namespace pairslice::bitslice
