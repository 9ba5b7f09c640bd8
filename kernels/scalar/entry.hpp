// One item at a time on 64-bit words.
#pragma once

#include "core/ir/kernel.hpp"

namespace pairslice::kernels::scalar {

extern const core::Kernel kGf2m1223;
extern const core::Kernel kGf3m509;
extern const core::PrimeKernels kPrime;

}  // namespace pairslice::kernels::scalar
