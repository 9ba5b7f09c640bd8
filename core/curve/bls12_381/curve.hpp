// BLS12-381 as a Curve: its recorded programs, with its codecs.
#pragma once

#include "core/curve/curve.hpp"

namespace pairslice::core::bls12_381 {

inline constexpr std::string_view kName = "bls12-381";
inline constexpr FieldId kField = FieldId::kGfp381;

const Curve& curve();

}  // namespace pairslice::core::bls12_381
