// The constants that name a pairing curve y^2 = x^3 + b of embedding degree 12.
#pragma once

#include <string_view>

#include "core/field/prime/table.hpp"

namespace pairslice::core::weierstrass {

using prime::from_hex;
using prime::Integer;

// An element re + im i of GF(p^2), where i^2 = -1.
struct Integer2 {
  Integer re, im;
};

// The parameter x of the curve's family.
struct Seed {
  std::uint64_t size;
  bool negative;
};

// G2 lies in y^2 = x^3 + b ξ, or in y^2 = x^3 + b/ξ.
enum class Twist : std::uint8_t { kMultiplicative, kDivisive };

struct Card {
  std::string_view name;
  Seed seed;
  FieldId p;  // of coordinates
  FieldId r;  // of scalars
  int b;
  Twist twist;
  int xi;  // The tower is built on ξ = xi + i.
  int security_bits;
  std::array<Integer, 2> g1;  // the generators: x, then y
  std::array<Integer2, 2> g2;
};

}  // namespace pairslice::core::weierstrass
