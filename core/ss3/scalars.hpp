// Recodes multipliers into the digits of ss3::scale.
#pragma once

#include "core/curve.hpp"

namespace pairslice::core::ss3 {

Scalars scalars();

}  // namespace pairslice::core::ss3
