// Decides proofs by Kate, Zaverucha and Goldberg, "Constant-size commitments to polynomials and their
// applications".
#pragma once

#include "host/jobs/kzg/polynomials.hpp"

namespace pairslice::host::kzg {

// The proof π says that the polynomial of the commitment C leaves the remainder I when it is divided by X^d -
// u. That holds if e(π, [τ^d]H) = e(C - [I(τ)]G + u π, H).
struct Opening {
  static constexpr RowIndex kInfinity = UINT32_MAX;

  enum class Kind : std::uint8_t {
    kPoint,         // d is 1, u is z, and I is y.
    kCell,          // d is 64, u is point `index`, and I has the values of the block at `row`.
    kExtendedCell,  // The same, for a cell from 64 on of the blob that starts at `row`.
    kWholeBlob,     // There is no proof, and I is the polynomial of that blob.
  };

  Kind kind;
  RowIndex commitment;
  RowIndex proof = kInfinity;
  RowIndex row = 0;
  std::uint8_t index = 0;
  Integer z = {}, y = {};
};

struct Openings {
  Table points;  // Those that are named are finite affine points of G1.
  Table blocks{kBlockWords};
  std::vector<Opening> all = {};  // Either all are whole blobs, or none is.
};

// Whether each holds.
std::vector<bool> decide(Runner& runner, const KzgSetup& setup, const Openings& openings, bool exact);

}  // namespace pairslice::host::kzg
