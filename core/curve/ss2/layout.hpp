// The rows of ss2-1223.
#pragma once

#include "core/curve/supersingular/layout.hpp"
#include "core/field/gf2m1223.hpp"

namespace pairslice::core::ss2 {

struct Layout : SharedLayout<Gf2m1223, 4> {
  // The input of the hash: two elements, then the sign of each one's y.
  static constexpr int kMapped = 2 * kElement + 1;
  static constexpr int kMappedSigns = 128 * kElement;

  // Digit j is the pair of bits j and kSecondDigitBit + j.
  static constexpr int kDigits = 20;
  static constexpr int kSecondDigitBit = 32 * kDigits;
};

}  // namespace pairslice::core::ss2
