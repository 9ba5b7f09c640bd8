// The layouts of what is signed, in every fork.
#pragma once

#include "host/jobs/beacon_chain/ssz.hpp"

namespace pairslice::host::beacon {

inline constexpr std::size_t kSyncCommitteeSize = 512;

struct Containers {
  Containers();

  Type root, signature;
  Type header, block, attestation_data, attestation, single_attestation, indexed_attestation;
  Type exit, bls_change, sync_aggregate;
  Type registration, bid_trace, builder_bid;
};

const Containers& containers();

}  // namespace pairslice::host::beacon
