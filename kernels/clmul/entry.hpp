// One item at a time on a carry-less multiplier. Call only where the CPU has PCLMULQDQ and SSSE3, or PMULL.
#pragma once

#include "core/ir/kernel.hpp"
#include "kernels/rho/kernel.hpp"

namespace pairslice::kernels::clmul {

extern const core::Kernel kGf2m1223;
extern const rho::Kernel kRho;

}  // namespace pairslice::kernels::clmul
