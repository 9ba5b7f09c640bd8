// The points that KZG proofs are checked against. G and H generate G1 and G2, and τ is the setup's secret.
#pragma once

#include "core/field/prime/blocks.hpp"
#include "host/util/table.hpp"
#include "pairslice/kzg.hpp"

namespace pairslice {

class KzgSetup {
 public:
  static constexpr std::size_t kMonomials = 64, kLagrangePoints = 4096;
  static constexpr host::RowIndex kMinusH = 0, kTauH = 1, kTau64H = 2;  // in g2

  host::Table monomials;  // [τ^i]G
  host::Table g2;
  // Row i commits to the blob that is 1 at place i, and 0 elsewhere. It is empty unless it was asked for.
  host::Table lagrange;
  std::string digest;  // of the first two's compressed points, which decide the third
};

namespace host::kzg {

const core::Curve& kzg_curve();
const core::prime::Blocks& blocks();

const KzgSetup& mainnet_setup(bool with_lagrange);
// [τ^64]G and [τ^128]G.
Table mainnet_sample_points();

// Throws UsageError.
KzgSetup parse_setup(std::string_view text, bool with_lagrange, const std::atomic<bool>* interrupt);

}  // namespace host::kzg
}  // namespace pairslice
