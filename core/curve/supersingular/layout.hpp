// The rows that a supersingular curve's programs and codecs exchange. Flags are numbered in bits from the
// start of the row.
#pragma once

namespace pairslice::core {

template <class BaseField, int kEmbeddingDegree>
struct SharedLayout {
  using Field = BaseField;
  static constexpr int kElement = Field::kWords;

  // Parsed and affine points: x, y, flags.
  static constexpr int kAffine = 2 * kElement + 1;
  static constexpr int kInfinity = 128 * kElement;
  static constexpr int kCompressed = kInfinity + 1;  // parsed only
  static constexpr int kSign = kInfinity + 2;        // parsed only
  static constexpr int kOnCurve = kInfinity + 3;     // affine only
  static constexpr int kInSubgroup = kInfinity + 4;  // affine only
  static constexpr int kDecoded = kInfinity + 5;  // always set by `decode`, so that (0, 0) is no row of zeros

  static constexpr int kProjective = 3 * kElement;

  // The Miller loop's two points, and whether either is infinity.
  static constexpr int kWalk = 4 * kElement + 1;
  static constexpr int kWalkInfinity = 256 * kElement;

  // The coefficients, in the order of GT's basis; a GT row adds a flag.
  static constexpr int kMiller = kEmbeddingDegree * kElement;
  static constexpr int kGt = kMiller + 1;
  static constexpr int kIsOne = 64 * kMiller;
};

}  // namespace pairslice::core
