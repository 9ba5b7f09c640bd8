// Recodes multipliers into the digits of ss2::scalar_mul.
#pragma once

#include "core/curve/curve.hpp"

namespace pairslice::core::ss2 {

Scalars scalars();

}  // namespace pairslice::core::ss2
