// Programs that repeat one operation, for timing it.
#pragma once

#include "core/ir/program.hpp"

namespace pairslice::core {

// Applies `op` (kMultiply, kSum, and kFrobenius and kRoot or, in a prime field, kSquare) as often as the
// launch's bound says. With kStore, it loads and stores an element that often. The one input row and the
// output row hold an element each.
Program probe(FieldId field, Op op);

}  // namespace pairslice::core
