// All that is kept of a walk.
#pragma once

#include "host/rho/element.hpp"

namespace pairslice::host::rho {

struct Trail {
  std::uint64_t seed = 0;  // the walk starts at q + seed·p
  // The distinguished point, up to Frobenius and negation: the least turn of its x in the normal basis.
  Element end;

  bool operator==(const Trail&) const = default;
};

}  // namespace pairslice::host::rho
