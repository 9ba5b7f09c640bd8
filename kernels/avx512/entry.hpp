// 512 bitsliced lanes with ternary logic. Call only where the CPU has AVX-512F.
#pragma once

#include "core/ir/kernel.hpp"
#include "kernels/rho/kernel.hpp"

namespace pairslice::kernels::avx512 {

extern const core::Kernel kGf2m1223;
extern const core::Kernel kGf3m509;
extern const core::PrimeKernels kPrime;  // 8 lanes; also needs AVX-512DQ and IFMA
extern const rho::Bitsliced kRho;

}  // namespace pairslice::kernels::avx512
