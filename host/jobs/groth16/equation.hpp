// Decides proofs by Groth, "On the size of pairing-based non-interactive arguments".
#pragma once

#include "host/algebra/membership.hpp"
#include "host/jobs/groth16/key.hpp"

namespace pairslice::host::groth16 {

// Rows of finite affine points, and a row for each input.
struct Proof {
  RowIndex a, b, c;
  const Table* inputs;
};

// Whether each proof holds. The points of G1 must have been tested. One whose B lies outside G2 does not
// hold.
std::vector<bool> decide(Runner& runner, const Groth16Key& key, const Table& g1, Membership& g2,
                         const std::vector<Proof>& proofs, bool exact);

}  // namespace pairslice::host::groth16
