// Multi-scalar multiplication, on a curve over a prime field.
#pragma once

#include <functional>
#include <vector>

#include "host/algebra/buckets.hpp"

namespace pairslice::host {

// Integers from 0 up to 2^bits - 1, one in each row, low word first. They need not be below the group's
// order.
struct ScalarTable {
  ScalarTable(std::size_t width_in_bits, std::size_t count)
      : bits(width_in_bits), rows((bits + 63) / 64, count) {}

  std::size_t bits;
  Table rows;
};

// A projective row for each of `sums`, which share every launch. The points may be any of the group's curve.
// `affine` is as in Points.
Table msm(Runner& runner, const core::Curve& curve, const core::Group& group, const Table& points,
          const ScalarTable& scalars, const std::vector<Sum>& sums, bool affine = false);

// The same in bounded memory, for sums of these non-zero sizes. term(sum, i, scalar) gives the row of a
// term's point, and fills in its scalar, which is below r.
using TermSource = std::function<RowIndex(std::size_t sum, std::size_t i, core::Row scalar)>;
Table long_msm(Runner& runner, const core::Curve& curve, const core::Group& group, const Table& points,
               const std::vector<std::size_t>& sizes, const TermSource& term, bool affine = false);

}  // namespace pairslice::host
