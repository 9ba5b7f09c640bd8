#include "kernels/avx2/entry.hpp"
#include "kernels/avx2/isa.hpp"
#include "kernels/limbs/machine.hpp"
#include "kernels/limbs/narrow.hpp"

namespace pairslice::kernels::avx2 {
namespace {

template <core::FieldId kField>
struct Make {
  static consteval core::Kernel kernel() {
    return limbs::Machine<limbs::NarrowFor<Isa, kField>>::template kernel<kField>();
  }
};

}  // namespace

constinit const core::PrimeKernels kPrime = core::prime::make_kernels<Make>();

}  // namespace pairslice::kernels::avx2
