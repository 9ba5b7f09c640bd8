// RFC 9380's Shallue-van de Woestijne map, in section 6.6.1, for G1.
#pragma once

#include "core/curve/weierstrass/point.hpp"

namespace pairslice::core::weierstrass {

// The sum of the images of u0 and u1, for the RFC's constant Z = z.
Point<Fp> map_by_svdw(int z, const Fp& u0, const Fp& u1);

}  // namespace pairslice::core::weierstrass
