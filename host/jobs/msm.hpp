// Multi-scalar multiplication by 64-bit weights, on BLS12-381.
#pragma once

#include <vector>

#include "host/runner.hpp"

namespace pairslice::host {

// A point times 2k + 1 - 2^64. That is odd, so no weight is zero, and no digit of one is.
struct Multiple {
  RowIndex point;
  std::uint64_t k;
};

using Sum = std::vector<Multiple>;

// A projective row for each of `sums`, none of which may be empty. They share every launch.
Table sum_multiples(Runner& runner, const core::Curve& curve, const core::Group& group, const Table& points,
                    const std::vector<Sum>& sums);

}  // namespace pairslice::host
