#include "host/jobs/beacon_chain/forks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "pairslice/errors.hpp"

namespace pairslice {
namespace host::beacon {

Schedule::Schedule(const BeaconNetwork& network) {
  for (const BeaconFork& fork : network.forks) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(kForkNames, fork.name) - kForkNames.begin());
    if (place == kNoFork) {
      if (!unknown_ || fork.epoch < unknown_->epoch) unknown_ = fork;
    } else if (place == known_.size() && (place == 0 ? fork.epoch == 0 : fork.epoch >= known_.back().epoch)) {
      known_.push_back(fork);
    } else {
      throw UsageError(fmt::format("the fork {} starts before its predecessor", fork.name));
    }
  }
  if (known_.empty()) throw UsageError("the network has no genesis fork version");
}

Fork Schedule::fork_at(std::uint64_t epoch) const {
  return static_cast<Fork>(std::ranges::upper_bound(known_, epoch, {}, &BeaconFork::epoch) - known_.begin() -
                           1);
}

}  // namespace host::beacon

// From the networks' own configurations, in eth-clients. Each fork's version is a fixed step from the last.
BeaconNetwork find_beacon_network(std::string_view name) {
  struct Known {
    std::string_view name;
    std::uint32_t altair, step;
    std::array<std::uint64_t, host::beacon::kNoFork> epochs;
    const char* root;
    std::uint64_t gloas = 0;  // its first epoch, if it has one
  };
  static constexpr std::array<Known, 4> kKnown{{
      {"mainnet",
       0x01000000,
       0x01000000,
       {0, 74240, 144896, 194048, 269568, 364032, 411392},
       "4b363db94e286120d76eb905340fdd4e54bfe9f06bf33ff6cf5ad27f511bfe95"},
      {"sepolia",
       0x90000070,
       1,
       {0, 50, 100, 56832, 132608, 222464, 272640},
       "d8ea171f3c94aea21ebc42a1ed61052acf3f9209c00e4efbaaddac09ed9b8078",
       353024},
      {"holesky",
       0x02017000,
       0x01000000,
       {0, 0, 0, 256, 29696, 115968, 165120},
       "9143aa7c615a7f7115e2b6aac319c03529df8242ae705fba9df39b79c59fa8b1"},
      {"hoodi",
       0x20000910,
       0x10000000,
       {0, 0, 0, 0, 0, 2048, 50688},
       "212f13fc4df078b6cb7db228f1c8307566dcecf900867401a92023d7ba99cb5f"},
  }};
  for (const Known& known : kKnown) {
    if (!host::names(name, known.name)) continue;
    BeaconNetwork network{{}, host::first_bytes<sizeof(Root)>(host::parse_hex(known.root).value())};
    for (std::size_t fork = 0; fork < known.epochs.size(); ++fork) {
      const Bytes version = host::big_endian(known.altair + (fork - 1) * known.step, sizeof(ForkVersion));
      network.forks.push_back(
          {std::string(host::beacon::kForkNames.at(fork)),
           fork == 0 ? find_network(name) : host::first_bytes<sizeof(ForkVersion)>(version),
           known.epochs.at(fork)});
    }
    if (known.gloas != 0) network.forks.push_back({"gloas", {}, known.gloas});
    return network;
  }
  throw UsageError(fmt::format("unknown network '{}'; choose from {}, or give its --config", name,
                               host::join_names(kKnown)));
}

}  // namespace pairslice
