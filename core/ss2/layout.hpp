// The rows that ss2-1223's programs and codecs exchange. Flags are numbered in bits from the start of the
// row.
#pragma once

#include "core/gf2m1223.hpp"

namespace pairslice::core::ss2::layout {

inline constexpr int kElement = Gf2m1223::kWords;

// Parsed and affine points: x, y, flags.
inline constexpr int kAffine = 2 * kElement + 1;
inline constexpr int kInfinity = 128 * kElement;
inline constexpr int kCompressed = kInfinity + 1;  // parsed only
inline constexpr int kSign = kInfinity + 2;        // parsed only
inline constexpr int kOnCurve = kInfinity + 3;     // affine only
inline constexpr int kInSubgroup = kInfinity + 4;  // affine only

inline constexpr int kProjective = 3 * kElement;

// The input of the hash: two elements, then the sign of each one's y.
inline constexpr int kMapped = 2 * kElement + 1;
inline constexpr int kMappedSigns = 128 * kElement;

// Digit j is the pair of bits j and kSecondDigitBit + j.
inline constexpr int kDigits = 20;
inline constexpr int kSecondDigitBit = 32 * kDigits;

// Coefficients of 1, u, v and uv; a GT row adds a flag.
inline constexpr int kMiller = 4 * kElement;
inline constexpr int kGt = kMiller + 1;
inline constexpr int kIsOne = 64 * kMiller;

}  // namespace pairslice::core::ss2::layout
