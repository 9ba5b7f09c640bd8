// An item in each 128-bit lane. Call only where the CPU has VPCLMULQDQ, with AVX2 or with AVX-512BW and GFNI.
#pragma once

#include "core/ir/kernel.hpp"

namespace pairslice::kernels::vpclmul256 {
extern const core::Kernel kGf2m1223;
}

namespace pairslice::kernels::vpclmul512 {
extern const core::Kernel kGf2m1223;
}
