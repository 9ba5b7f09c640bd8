// Recodes multipliers into the digits of ss3::scalar_mul.
#pragma once

#include "core/curve/curve.hpp"

namespace pairslice::core::ss3 {

Scalars scalars();

}  // namespace pairslice::core::ss3
