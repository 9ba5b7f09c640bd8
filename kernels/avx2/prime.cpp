#include "kernels/avx2/entry.hpp"
#include "kernels/avx2/isa.hpp"
#include "kernels/limbs/machine.hpp"
#include "kernels/limbs/narrow.hpp"

namespace pairslice::kernels::avx2 {

constinit const core::PrimeKernels kPrime = limbs::EveryField<limbs::NarrowFor, Isa>::kernels();

}  // namespace pairslice::kernels::avx2
