// What `drand` keeps about the rounds that it has seen.
#pragma once

#include <memory>

#include "host/pipeline/history.hpp"
#include "host/pipeline/summary.hpp"
#include "pairslice/networks.hpp"

namespace pairslice::host {

enum BeaconField : std::uint8_t { kRound, kBeaconSignature, kPreviousSignature, kRandomness };
// The values of a valid beacon's result. Only a chained one has the last two, and its history removes them.
// An invalid beacon keeps its round alone, since nobody should use its randomness.
enum BeaconValue : std::uint8_t { kRoundValue, kRandomnessValue, kSignatureValue, kPreviousValue };

// All four, for a record that is not malformed.
std::vector<Bytes> beacon_values(const Chain& chain, const Record& record);

// Refuses a chained beacon that does not link with an earlier one. `chain` must outlive it.
std::unique_ptr<History> open_beacon_history(const Chain& chain, History::Owns owns);
// Finds the gaps between the valid rounds.
std::unique_ptr<Summary> open_round_summary();

}  // namespace pairslice::host
