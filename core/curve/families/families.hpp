// The families of pairing curves over prime fields.
#pragma once

#include "core/curve/weierstrass/family.hpp"

namespace pairslice::core::families {

// Barreto, Lynn and Scott's curves of embedding degree 12.
extern const weierstrass::Family kBls12;
// Barreto and Naehrig's curves.
extern const weierstrass::Family kBn;

}  // namespace pairslice::core::families
