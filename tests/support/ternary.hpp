// GF(3^509) with a byte for each coefficient, and textbook curve arithmetic on it. It shares no code with the
// kernels or the codec, and is a core::TernaryField.
#pragma once

#include <array>

#include "tests/support/reference.hpp"

namespace pairslice::test {
namespace reference {

struct F3 {
  using Mask = Bit;
  static constexpr int kCharacteristic = 3;
  static constexpr int kWords = 16;
  std::array<std::uint8_t, 509> digits{};

  static F3 zero() { return {}; }
  static F3 one() { return {{1}}; }
  static F3 random(std::mt19937_64& random);
  // Modulo 3^509.
  static F3 from_hex(const std::string& text);
  // Throws if the row gives a zero a sign, or has bits past the degree.
  static F3 in_row(core::ConstRow row, std::size_t index);

  bool operator==(const F3&) const = default;
  [[nodiscard]] F3 inverse() const;
  [[nodiscard]] std::vector<std::uint64_t> row() const;
};

F3 operator+(F3 a, const F3& b);
inline F3 operator-(const F3& a) { return a + a; }
inline F3 operator-(const F3& a, const F3& b) { return a + b + b; }
F3 operator*(const F3& a, const F3& b);
F3 frobenius(F3 a, int count);
F3 root(const F3& a);
F3 add_monomial(F3 a, Bit mask, int power);
Bit sign(const F3& a);
inline F3 select(Bit mask, const F3& a, const F3& b) { return mask.set ? a : b; }
inline Bit is_zero(const F3& a) { return {a == F3::zero()}; }

}  // namespace reference

using reference::F3;

struct Finite3 {
  F3 x, y;
  bool operator==(const Finite3&) const = default;
};
using Point3 = std::optional<Finite3>;  // nothing for infinity

Point3 negated(const Point3& p);
Point3 sum(const Point3& p, const Point3& q);

Point3 point3_from_hex(const std::string& text);
Point3 point3_in_row(core::ConstRow affine);
void append_point(host::Table& affine, const Point3& p);

}  // namespace pairslice::test
