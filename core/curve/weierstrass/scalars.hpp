// Recodes multipliers for Group::scalar_mul.
#pragma once

#include "core/curve/curve.hpp"
#include "core/field/prime/modulus.hpp"

namespace pairslice::core::weierstrass {

// `order` is the field of scalars, whose modulus has at most 255 bits.
Scalars scalars(const prime::PrimeField& order);

}  // namespace pairslice::core::weierstrass
