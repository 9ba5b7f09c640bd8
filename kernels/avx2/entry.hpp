// 256 bitsliced lanes. Call only where the CPU has AVX2.
#pragma once

#include "core/ir/kernel.hpp"
#include "kernels/rho/kernel.hpp"

namespace pairslice::kernels::avx2 {

extern const core::Kernel kGf2m1223;
extern const core::Kernel kGf3m509;
extern const core::PrimeKernels kPrime;       // 4 lanes
extern const core::PrimeKernels kPrimeByFma;  // the same, where the CPU has FMA too
extern const rho::Bitsliced kRho;

}  // namespace pairslice::kernels::avx2
