#include <immintrin.h>

#include "kernels/avx512/entry.hpp"
#include "kernels/limbs/ifma.hpp"
#include "kernels/limbs/machine.hpp"

namespace pairslice::kernels::avx512 {
namespace {

struct Isa {
  using Word = std::uint64_t __attribute__((vector_size(64)));

  [[gnu::always_inline]] static Word add_low(Word t, Word a, Word b) {
    return reinterpret_cast<Word>(_mm512_madd52lo_epu64(
        reinterpret_cast<__m512i>(t), reinterpret_cast<__m512i>(a), reinterpret_cast<__m512i>(b)));
  }

  [[gnu::always_inline]] static Word add_high(Word t, Word a, Word b) {
    return reinterpret_cast<Word>(_mm512_madd52hi_epu64(
        reinterpret_cast<__m512i>(t), reinterpret_cast<__m512i>(a), reinterpret_cast<__m512i>(b)));
  }
};

}  // namespace

constinit const core::PrimeKernels kPrime = limbs::EveryField<limbs::IfmaFor, Isa>::kernels();

}  // namespace pairslice::kernels::avx512
