// Looks up who must have signed. Each function fills in the places of a Signing, or its fault or flaw.
#pragma once

#include "host/jobs/beacon_chain/signed_object.hpp"

namespace pairslice::host::beacon {

void add_validator(const BeaconContext& context, std::uint64_t index, Signing& signing);
void add_listed(const BeaconContext& context, const JsonNode& indices, Signing& signing);
// `bits` is a bit list over the committees of `slot` with these indices, joined.
void add_attesters(const BeaconContext& context, std::uint64_t slot,
                   const std::vector<std::uint64_t>& indices, const Bytes& bits, Signing& signing);
void add_sync_members(const BeaconContext& context, std::uint64_t period, const Bytes& bits,
                      Signing& signing);

// The numbers of the bits that are set, counting from the low end of the first byte.
std::vector<std::uint64_t> set_bits(const Bytes& bits);

}  // namespace pairslice::host::beacon
