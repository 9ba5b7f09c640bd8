// GF(3^509) on 64-bit words, in the layout of a row: zero has no sign.
#pragma once

#include <array>
#include <cstdint>

#include "core/field/gf3m509.hpp"

namespace pairslice::kernels::scalar {

struct Ternary : core::Gf3m509 {
  using Element = std::array<std::uint64_t, kWords>;

  static Element multiply(const Element& a, const Element& b);
  static Element frobenius(const Element& a);
  static Element root(const Element& a);

  static void add(Element& total, const Element& a, bool negative);
  static void add_one(Element& total, std::size_t power);
};

}  // namespace pairslice::kernels::scalar
