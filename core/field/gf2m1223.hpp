// GF(2^1223) = GF(2)[z] / (z^1223 + z^255 + 1), as data.
#pragma once

#include "core/ir/kernel.hpp"

namespace pairslice::core {

// In a row, bit i % 64 of word i / 64 is the coefficient of z^i, and the bits past the degree are zero.
struct Gf2m1223 {
  static constexpr FieldId kId = FieldId::kGf2m1223;
  static constexpr int kCharacteristic = 2;
  static constexpr int kDegree = 1223;
  static constexpr int kMiddle = 255;
  static constexpr int kWords = (kDegree + 63) / 64;
  static constexpr int kBytes = (kDegree + 7) / 8;
};

}  // namespace pairslice::core
