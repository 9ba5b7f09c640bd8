// GF(3^509) = GF(3)[z] / (z^509 - z^318 - z^191 + z^127 + 1), as data.
#pragma once

#include "core/ir/kernel.hpp"

namespace pairslice::core {

// A row holds two planes of bits, each with the coefficient of z^i in bit i % 64 of word i / 64. The first
// marks the coefficients that are not zero, and the second those that are 2.
struct Gf3m509 {
  struct Term {
    int power;
    bool negative;
  };

  static constexpr FieldId kId = FieldId::kGf3m509;
  static constexpr int kCharacteristic = 3;
  static constexpr int kDegree = 509;
  static constexpr int kPlaneWords = (kDegree + 63) / 64;
  static constexpr int kWords = 2 * kPlaneWords;
  static constexpr int kBytes = 101;

  // z^509, z^(1/3) and z^(2/3).
  static constexpr Term kOverflow[] = {{0, true}, {127, true}, {191, false}, {318, false}};
  static constexpr Term kRootOfZ[] = {{85, false}, {170, false}, {255, false},
                                      {276, true}, {361, false}, {467, false}};
  static constexpr Term kRootOfZ2[] = {{43, true}, {128, false}, {234, true}};

  // Whether the row's lowest non-zero coefficient is 2.
  template <class Words>
  static bool sign(const Words& row) {
    for (int i = 0; i < kPlaneWords; ++i) {
      if (row[i] != 0) return (row[kPlaneWords + i] >> __builtin_ctzll(row[i]) & 1) != 0;
    }
    return false;
  }
};

}  // namespace pairslice::core
