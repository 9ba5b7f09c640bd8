// Which fork a network is in at each epoch, and which version signs there.
#pragma once

#include "pairslice/beacon.hpp"

namespace pairslice::host::beacon {

inline constexpr std::uint64_t kSlotsInEpoch = 32;
inline constexpr std::uint64_t kSlotsInPeriod = 8192;

enum Fork : std::uint8_t { kPhase0, kAltair, kBellatrix, kCapella, kDeneb, kElectra, kFulu, kNoFork };
inline constexpr std::array<std::string_view, kNoFork> kForkNames{"phase0", "altair",  "bellatrix", "capella",
                                                                  "deneb",  "electra", "fulu"};

class Schedule {
 public:
  // Throws UsageError.
  explicit Schedule(const BeaconNetwork& network);

  // The unknown fork that has started by then, or null.
  [[nodiscard]] const BeaconFork* unknown_at(std::uint64_t epoch) const {
    return unknown_ && unknown_->epoch <= epoch ? &*unknown_ : nullptr;
  }
  // The last known fork that has.
  [[nodiscard]] Fork fork_at(std::uint64_t epoch) const;
  [[nodiscard]] const BeaconFork& operator[](Fork fork) const { return known_.at(fork); }

  // A block's state knows only its own fork's version and the one before.
  [[nodiscard]] Fork signing_fork(Fork block, std::uint64_t epoch) const {
    return epoch >= known_.at(block).epoch ? block : static_cast<Fork>(block - 1);
  }

 private:
  std::vector<BeaconFork> known_;
  std::optional<BeaconFork> unknown_;  // the first
};

}  // namespace pairslice::host::beacon
