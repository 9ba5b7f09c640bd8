// The rows of ss3-509.
#pragma once

#include "core/curve/supersingular/layout.hpp"
#include "core/field/gf3m509.hpp"

namespace pairslice::core::ss3 {

struct Layout : SharedLayout<Gf3m509, 6> {
  // The input of the hash: two elements, then the map's constant sqrt(-Z).
  static constexpr int kMapped = 3 * kElement;

  // Digit j is bit j of four planes, which are the members of ss3::Digit in order.
  static constexpr int kDigitPlane = 5 * 64;
  static constexpr int kDigits = 4 * kDigitPlane / 64;
};

}  // namespace pairslice::core::ss3
