// Converts between bytes and BLS12-381's rows. core/curve/curve.hpp has the contracts.
#pragma once

#include "core/curve/bls/layout.hpp"
#include "core/curve/curve.hpp"

namespace pairslice::core::bls {

// A group with its codecs and constants, and no programs yet. kDegree is 1 for G1, and 2 for G2.
template <int kDegree>
Group group_codecs();

Scalars scalars();

bool gt_is_one(ConstRow gt);
std::vector<std::uint8_t> serialize_gt(ConstRow gt);

}  // namespace pairslice::core::bls
