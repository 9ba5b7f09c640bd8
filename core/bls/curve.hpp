// BLS12-381.
#pragma once

#include "core/curve.hpp"

namespace pairslice::core::bls {

inline constexpr std::string_view kName = "bls12-381";

const Curve& curve();

}  // namespace pairslice::core::bls
