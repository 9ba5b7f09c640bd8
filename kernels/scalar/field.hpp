// GF(2^1223) on 64-bit words, in the layout of a row.
#pragma once

#include <array>
#include <cstdint>

#include "core/gf2m1223.hpp"

namespace pairslice::kernels::scalar {

using Element = std::array<std::uint64_t, core::Gf2m1223::kWords>;

Element multiply(const Element& a, const Element& b);
Element square(const Element& a);
Element root(const Element& a);

}  // namespace pairslice::kernels::scalar
