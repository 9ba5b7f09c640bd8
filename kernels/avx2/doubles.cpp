#include "kernels/limbs/doubles.hpp"

#include "kernels/avx2/entry.hpp"
#include "kernels/avx2/isa.hpp"
#include "kernels/limbs/machine.hpp"

namespace pairslice::kernels::avx2 {
namespace {

struct WithFma : Isa {
  using Real = double __attribute__((vector_size(32)));

  [[gnu::always_inline]] static Real fma(Real a, Real b, Real c) { return _mm256_fmadd_pd(a, b, c); }

  // It also masks every exception, and gives the caller's mode and flags back at the end.
  template <class Work>
  static void rounding_down(const Work& work) {
    const unsigned before = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK | _MM_ROUND_DOWN);
    work();
    _mm_setcsr(before);
  }
};

}  // namespace

constinit const core::PrimeKernels kPrimeByFma = limbs::EveryField<limbs::DoublesFor, WithFma>::kernels();

}  // namespace pairslice::kernels::avx2
