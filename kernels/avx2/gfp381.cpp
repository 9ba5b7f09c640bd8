#include <immintrin.h>

#include "kernels/avx2/entry.hpp"
#include "kernels/limbs/machine.hpp"
#include "kernels/limbs/radix28.hpp"

namespace pairslice::kernels::avx2 {
namespace {

struct Isa {
  using Word = std::uint64_t __attribute__((vector_size(32)));

  [[gnu::always_inline]] static void pin(Word& word) { PAIRSLICE_PIN(word); }

  [[gnu::always_inline]] static Word multiply(Word a, Word b) {
    return reinterpret_cast<Word>(
        _mm256_mul_epu32(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
  }
};

}  // namespace

constinit const core::Kernel kGfp381 = limbs::Machine<limbs::Radix28<Isa>>::kernel();

}  // namespace pairslice::kernels::avx2
