// The rows that programs and codecs exchange. Flags are numbered in bits from the start of the row.
#pragma once

#include "core/curve/curve.hpp"
#include "core/field/prime/modulus.hpp"

namespace pairslice::core::weierstrass {

// For the group whose coordinates have `degree` elements, real part first.
struct PointLayout {
  const prime::PrimeField& field;
  std::size_t degree;
  std::size_t coordinate = degree * field.words;

  // x, y, flags.
  std::size_t parsed = 2 * coordinate + 1;
  int infinity = static_cast<int>(128 * coordinate);
  int compressed = infinity + 1;
  int larger = infinity + 2;

  // x, y, z, and flags that only decoding sets. An affine point has z = 1, or is (0 : 1 : 0).
  std::size_t point = 3 * coordinate + 1;
  int on_curve = static_cast<int>(192 * coordinate);
  int in_subgroup = on_curve + 1;

  std::size_t mapped = 2 * coordinate;

  [[nodiscard]] bool is_infinity(ConstRow row) const {
    return std::ranges::all_of(row.subspan(2 * coordinate, coordinate),
                               [](std::uint64_t word) { return word == 0; });
  }
};

inline constexpr std::size_t kDigitWords = 4;

// A Miller value has its twelve coefficients in the order of GT's encoding. A row in GT adds a word with a
// flag.
struct GtLayout {
  const prime::PrimeField& field;
  std::size_t miller = std::size_t{12} * field.words;
  std::size_t gt = miller + 1;
  int is_one = static_cast<int>(64 * miller);
};

inline prime::Residue element(const prime::PrimeField& field, ConstRow row, std::size_t index) {
  prime::Residue value;
  std::ranges::copy(row.subspan(index * field.words, field.words), value.words.begin());
  return value;
}

inline void set_element(const prime::PrimeField& field, Row row, std::size_t index,
                        const prime::Residue& value) {
  std::copy_n(value.words.begin(), field.words, row.subspan(index * field.words, field.words).begin());
}

}  // namespace pairslice::core::weierstrass
