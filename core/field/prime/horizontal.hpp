// Turns any recorded program over a prime field into its horizontal form.
#pragma once

#include "core/ir/program.hpp"

namespace pairslice::core::prime {

// It is made on first use, for the kernel's lanes and radix. The kernel must have `horizontal.run`.
const HorizontalListing& horizontal_form(const Program& program, const Kernel& kernel);

}  // namespace pairslice::core::prime
