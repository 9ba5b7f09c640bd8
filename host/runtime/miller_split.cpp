#include "host/runtime/miller_split.hpp"

#include <algorithm>
#include <cmath>

namespace pairslice::host {

// Part i skips w_i steps at the share s of a step's cost, and runs w_(i+1) - w_i. For all parts to cost the
// same, their lengths must be a geometric series of ratio 1 - s.
std::vector<std::size_t> split_steps(std::size_t steps, unsigned threads, double skip_share) {
  const double ratio = 1 - std::clamp(skip_share, 1e-6, 1.0);
  const double whole = 1 - std::pow(ratio, threads);
  std::vector<std::size_t> bounds{0};
  for (unsigned i = 1; bounds.back() < steps; ++i) {
    const std::size_t next =
        i >= threads ? steps : std::lround(static_cast<double>(steps) * (1 - std::pow(ratio, i)) / whole);
    bounds.push_back(std::max(next, bounds.back() + 1));
  }
  return bounds;
}

double longest_part(const std::vector<std::size_t>& bounds, double skip_share) {
  double longest = 0;
  for (std::size_t i = 0; i + 1 < bounds.size(); ++i)
    longest = std::max(longest, skip_share * static_cast<double>(bounds[i]) +
                                    static_cast<double>(bounds[i + 1] - bounds[i]));
  return longest;
}

}  // namespace pairslice::host
