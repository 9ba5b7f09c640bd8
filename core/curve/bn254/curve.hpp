// BN254 as a Curve: its recorded programs, with its codecs.
#pragma once

#include "core/curve/curve.hpp"

namespace pairslice::core::bn254 {

inline constexpr std::string_view kName = "bn254";
inline constexpr FieldId kField = FieldId::kGfp254;

const Curve& curve();

}  // namespace pairslice::core::bn254
