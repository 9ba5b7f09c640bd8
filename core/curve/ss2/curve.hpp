// ss2-1223: y^2 + y = x^3 + x over GF(2^1223), of order 5r and embedding degree 4.
#pragma once

#include "core/curve/curve.hpp"

namespace pairslice::core::ss2 {

inline constexpr std::string_view kName = "ss2-1223";

const Curve& curve();

}  // namespace pairslice::core::ss2
