// Recodes multipliers into the digits of ss2::scale.
#pragma once

#include "core/curve.hpp"

namespace pairslice::core::ss2 {

Scalars scalars();

}  // namespace pairslice::core::ss2
