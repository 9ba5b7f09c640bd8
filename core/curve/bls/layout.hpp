// The rows that BLS12-381's programs and codecs exchange. Flags are numbered in bits from the start of the
// row.
#pragma once

#include "core/field/gfp381.hpp"

namespace pairslice::core::bls {

// For the group whose coordinates have kDegree elements, real part first.
template <int kDegree>
struct PointLayout {
  static constexpr int kCoordinate = kDegree * Gfp381::kWords;

  // x, y, flags.
  static constexpr int kParsed = 2 * kCoordinate + 1;
  static constexpr int kInfinity = 128 * kCoordinate;
  static constexpr int kCompressed = kInfinity + 1;
  static constexpr int kLarger = kInfinity + 2;

  // x, y, z, and flags that only `decode` sets. An affine point has z = 1, or is (0 : 1 : 0).
  static constexpr int kPoint = 3 * kCoordinate + 1;
  static constexpr int kOnCurve = 192 * kCoordinate;
  static constexpr int kInSubgroup = kOnCurve + 1;

  static constexpr int kMapped = 2 * kCoordinate;
};

inline constexpr int kDigitWords = 4;

// A Miller value has its twelve coefficients in the order of GT's encoding. A row in GT adds a word with a
// flag.
inline constexpr int kMillerWords = 12 * Gfp381::kWords;
inline constexpr int kGtWords = kMillerWords + 1;
inline constexpr int kIsOne = 64 * kMillerWords;

}  // namespace pairslice::core::bls
