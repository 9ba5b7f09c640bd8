// Plain sums of many points, on a curve over a prime field.
#pragma once

#include <vector>

#include "host/runtime/runner.hpp"

namespace pairslice::host {

// Points of a group's whole curve.
struct Points {
  const core::Group& group;
  const Table& rows;
  // If set, each row that is used is a finite affine point, and may end after its coordinates.
  bool affine = false;
};

// Cuts the rows that `order` lists into runs of the given sizes, and gives each run's projective sum. A lane
// adds several points at once, so that few sums are stored on the way.
Table sum_runs(Runner& runner, const Points& points, const RowIndices& order,
               const std::vector<std::size_t>& sizes);

}  // namespace pairslice::host
