// GF(2^1223) on 64-bit words, in the layout of a row.
#pragma once

#include <array>
#include <cstdint>

#include "core/field/gf2m1223.hpp"

namespace pairslice::kernels::scalar {

struct Binary : core::Gf2m1223 {
  using Element = std::array<std::uint64_t, kWords>;

  static Element multiply(const Element& a, const Element& b);
  static Element frobenius(const Element& a);
  static Element root(const Element& a);

  static void add(Element& total, const Element& a, bool /*negative*/) {
    for (std::size_t i = 0; i < total.size(); ++i) total[i] ^= a[i];
  }
  static void add_one(Element& total, std::size_t power) {
    total[power / 64] ^= std::uint64_t{1} << power % 64;
  }
};

}  // namespace pairslice::kernels::scalar
