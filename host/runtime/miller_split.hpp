// Static load balancing for the parts of one Miller loop (core::MillerParts).
#pragma once

#include <cstddef>
#include <vector>

namespace pairslice::host {

// The steps 0 = w_0 < w_1 < ... < w_n = `steps` at which parts begin and end, with n at most `threads`. Part
// i first skips w_i steps, each at `skip_share` of a real one's cost, so later parts are shorter.
std::vector<std::size_t> split_steps(std::size_t steps, unsigned threads, double skip_share);

// The cost of the longest part, in steps.
double longest_part(const std::vector<std::size_t>& bounds, double skip_share);

}  // namespace pairslice::host
