#if defined(__x86_64__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include "kernels/limbs/machine.hpp"
#include "kernels/limbs/narrow.hpp"
#include "kernels/portable/entry.hpp"

namespace pairslice::kernels::portable {
namespace {

struct Isa {
  using Word = std::uint64_t __attribute__((vector_size(16)));

  [[gnu::always_inline]] static void pin(Word& word) { PAIRSLICE_PIN(word); }

  [[gnu::always_inline]] static Word multiply(Word a, Word b) {
#if defined(__x86_64__)
    return reinterpret_cast<Word>(_mm_mul_epu32(reinterpret_cast<__m128i>(a), reinterpret_cast<__m128i>(b)));
#elif defined(__aarch64__)
    return vmull_u32(vmovn_u64(a), vmovn_u64(b));
#else
    return (a & 0xFFFFFFFF) * (b & 0xFFFFFFFF);
#endif
  }

  static constexpr bool kSigned = false;
  [[gnu::always_inline]] static Word multiply_operands(Word a, Word b) { return multiply(a, b); }

  [[gnu::always_inline]] static Word shift_left(Word a, int count) { return a << count; }
};

}  // namespace

constinit const core::PrimeKernels kPrime = limbs::EveryField<limbs::NarrowFor, Isa>::kernels();

}  // namespace pairslice::kernels::portable
