// 256 bitsliced lanes. Call only where the CPU has AVX2.
#pragma once

#include "core/kernel.hpp"

namespace pairslice::kernels::avx2 {

extern const core::Kernel kGf2m1223;

}  // namespace pairslice::kernels::avx2
