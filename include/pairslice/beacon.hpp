// What Operation::kBeaconChain needs besides records: a network of Ethereum's, and who signs there.
#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "pairslice/networks.hpp"

namespace pairslice {

struct BeaconFork {
  std::string name;  // in lower case, from phase0 on; one that this release does not know is never valid
  ForkVersion version;
  std::uint64_t epoch;

  bool operator==(const BeaconFork&) const = default;
};

struct BeaconNetwork {
  std::vector<BeaconFork> forks;  // those that start, in their order
  Root validators_root;

  bool operator==(const BeaconNetwork&) const = default;
};

// The first takes a name from networks(). The second reads consensus-specs' config YAML, or the JSON of
// /eth/v1/config/spec. Each throws UsageError.
PAIRSLICE_API BeaconNetwork find_beacon_network(std::string_view name);
PAIRSLICE_API BeaconNetwork parse_beacon_config(std::string_view text, const Root& validators_root);

// The files of the command's flags of these names.
struct BeaconFiles {
  std::vector<std::string> keys = {};
  std::vector<std::string> committees = {};
  std::vector<std::string> sync_committees = {};
};

// Keys and committees. Any number of engines may use one at once. A key is decoded when it is first used.
class BeaconContext;

// Throws IoError; and Interrupted, once `interrupt` is true.
PAIRSLICE_API std::shared_ptr<const BeaconContext> load_beacon_context(
    const BeaconFiles& files, const std::atomic<bool>* interrupt = nullptr);

struct BeaconOptions {
  std::optional<BeaconNetwork> network = {};  // required
  std::shared_ptr<const BeaconContext> context = nullptr;
  std::vector<std::string> only = {};          // the parts of blocks to check; empty: all
  std::optional<std::uint64_t> at_epoch = {};  // of the block that would hold an exit; default: the last fork

  bool operator==(const BeaconOptions&) const = default;
};

}  // namespace pairslice
