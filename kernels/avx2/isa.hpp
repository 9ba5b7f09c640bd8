// AVX2's integer operations, for the limb-sliced kernels. Each of their files gets a type of its own.
#pragma once

#include <immintrin.h>

#include "kernels/limbs/radix.hpp"

namespace pairslice::kernels::avx2 {
namespace {

struct Isa {
  using Word = std::uint64_t __attribute__((vector_size(32)));

  [[gnu::always_inline]] static void pin(Word& word) { PAIRSLICE_PIN(word); }

  [[gnu::always_inline]] static Word multiply(Word a, Word b) {
    return reinterpret_cast<Word>(
        _mm256_mul_epu32(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
  }

  static constexpr bool kSigned = true;
  [[gnu::always_inline]] static Word multiply_operands(Word a, Word b) {
    return reinterpret_cast<Word>(
        _mm256_mul_epi32(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
  }

  [[gnu::always_inline]] static Word shift_left(Word a, int count) {
    const Word counts = Word{} + static_cast<std::uint64_t>(count);
    return reinterpret_cast<Word>(
        _mm256_sllv_epi64(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(counts)));
  }
};

}  // namespace
}  // namespace pairslice::kernels::avx2
