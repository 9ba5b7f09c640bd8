// The input of Ethereum's pairing checks: EIP-197 on BN254, and EIP-2537 on BLS12-381.
#pragma once

#include "core/curve/curve.hpp"
#include "host/io/schema.hpp"

namespace pairslice::host {

inline std::size_t precompile_pair_bytes(const core::Curve& curve) {
  return curve.g1.precompile.bytes + curve.g2.precompile.bytes;
}

// Cuts a record's one field into the points of its pairs, which Group::precompile reads.
void unpack_precompile(const core::Curve& curve, Record& record);

}  // namespace pairslice::host
