// ss3-509: y^2 = x^3 - x + 1 over GF(3^509), of order 7r and embedding degree 6.
#pragma once

#include "core/curve/curve.hpp"

namespace pairslice::core::ss3 {

inline constexpr std::string_view kName = "ss3-509";

const Curve& curve();

}  // namespace pairslice::core::ss3
