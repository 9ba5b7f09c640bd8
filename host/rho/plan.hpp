// The lengths of a challenge's walks, and of its whole search.
#pragma once

#include "host/rho/challenge.hpp"

namespace pairslice::host::rho {

struct Plan {
  explicit Plan(const Challenge& challenge);

  // For an x in the normal basis. Only a point outside the subgroup has x = 0 or x = 1.
  [[nodiscard]] bool distinguishes(const Element& x) const { return x != Element{} && x.weight() <= limit; }
  // What is expected to remain once this many points have brought no collision.
  [[nodiscard]] double steps_left(std::uint64_t points) const;
  // More lanes than this leave over an eighth of the work unfinished at the end.
  [[nodiscard]] double most_lanes() const { return expected_steps / mean_walk / 8; }

  double expected_steps;
  int limit;  // a point is distinguished up to this weight; stores depend on it
  double mean_walk;
  std::uint64_t longest_walk;  // a longer one is probably in a cycle
};

}  // namespace pairslice::host::rho
