// 128 bitsliced lanes on the baseline ISA: SSE2, NEON, or whatever the compiler makes of 16-byte vectors.
#pragma once

#include "core/ir/kernel.hpp"
#include "kernels/rho/kernel.hpp"

namespace pairslice::kernels::portable {

extern const core::Kernel kGf2m1223;
extern const core::Kernel kGf3m509;
extern const core::PrimeKernels kPrime;  // 2 lanes
extern const rho::Bitsliced kRho;

}  // namespace pairslice::kernels::portable
