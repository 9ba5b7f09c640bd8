// Pairings, and products of them.
#pragma once

#include <vector>

#include "host/algebra/membership.hpp"

namespace pairslice::host {

// A row in GT for each affine p in G1 and its affine q in G2.
Table pair(Runner& runner, const core::Pairing& pairing, const View& p, const View& q);

// The second kind is core::TateLoops.
enum class Loops : std::uint8_t { kAte, kTate };

// Cuts the pairs (g1[p[i]], g2[q[i]]) into runs of the given non-zero sizes, and gives each run's Miller
// value.
Table miller_products(Runner& runner, const core::Pairing& pairing, const Table& g1, const RowIndices& p,
                      const Table& g2, const RowIndices& q, const std::vector<std::size_t>& sizes,
                      Loops loops = Loops::kAte);

// The same with ate loops, for finite affine q that `g2` need not have tested. This tests each on its own,
// where it can by the end of its loop. A pair whose q lies outside G2 is left out of its run's value.
Table tested_miller_products(Runner& runner, const core::Curve& curve, const Table& g1, const RowIndices& p,
                             Membership& g2, const RowIndices& q, const std::vector<std::size_t>& sizes);

// Whether the final exponentiation takes each Miller value to 1.
std::vector<bool> are_one(Runner& runner, const core::Pairing& pairing, const Table& miller_values);

}  // namespace pairslice::host
