// Random weights, and sums of points under them.
#pragma once

#include "host/algebra/multiples.hpp"

namespace pairslice::host {

// There are 2^68 weights a + b λ. They differ modulo r, since a^2 - a b + b^2 is far below r for their
// differences.
inline constexpr std::size_t kWeightBits = 2 * core::kWeightHalfBits;

// These come from the operating system's generator.
OddScalars random_weights(std::size_t count);

Table weighted_sums(Runner& runner, const Points& points, const OddScalars& weights,
                    const std::vector<Sum>& sums);

}  // namespace pairslice::host
