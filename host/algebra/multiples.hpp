// Sums of multiples of points, each by the method that is cheapest for its length.
#pragma once

#include <functional>

#include "host/algebra/buckets.hpp"

namespace pairslice::host {

// How to multiply one point: a program that takes a projective point and a row of digits.
struct Multiplier {
  const core::Program* program;  // null if there is none for these scalars
  std::size_t bound;
  std::function<void(RowIndex scalar, core::Row digits)> recode;
};

// Buckets take dozens of launches. They save nothing while multiplying every term leaves lanes idle.
inline bool prefers_buckets(const Runner& runner, std::size_t terms) { return terms >= runner.lanes(); }

// From Buckets::sums(), a row for each sum. A second part of the scalars counts λ times.
Table join_parts(Runner& runner, const core::Group& group, const OddScalars& scalars, Table parts);

// A projective row for each of `sums`, which share every launch. The points' rows must be whole.
Table sum_multiples(Runner& runner, const Points& points, const OddScalars& scalars,
                    const std::vector<Sum>& sums, const Multiplier& alone);

}  // namespace pairslice::host
