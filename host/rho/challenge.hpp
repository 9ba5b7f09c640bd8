// A discrete logarithm on a Koblitz curve: the k with q = k·p.
#pragma once

#include <string>
#include <string_view>

#include "host/rho/curve.hpp"

namespace pairslice::host::rho {

// Only read_challenge makes one, so all of this has been checked.
struct Challenge {
  std::string name;
  Curve curve;
  Integer order;  // an odd prime, of p and q
  Point p, q;
  Integer eigenvalue;       // σ(p) = eigenvalue·p
  bool has_all_odd_points;  // the cofactor is 2 or 4

  // For a finite point of the curve.
  [[nodiscard]] bool in_subgroup(const Point& point) const;
  // A hash of all but the name.
  [[nodiscard]] Bytes identity() const;
};

// Throws UsageError with the first thing that is wrong.
Challenge read_challenge(std::string_view json);

}  // namespace pairslice::host::rho
