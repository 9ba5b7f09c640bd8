// The Ethereum networks and drand chains that deposits and beacons belong to.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pairslice/records.hpp"

namespace pairslice {

using ForkVersion = std::array<std::uint8_t, 4>;
using Root = std::array<std::uint8_t, 32>;

struct Network {
  std::string_view name;
  ForkVersion genesis_fork_version;
};

PAIRSLICE_API std::span<const Network> networks();

struct Chain {
  Bytes public_key;
  std::string scheme = "pedersen-bls-chained";  // drand's schemeID
  Bytes group_hash;                             // what round 1 of a chained scheme follows

  bool operator==(const Chain&) const = default;
};

struct NamedChain {
  std::string_view name;
  Chain chain;
  std::string_view hash = {};  // in hex
};

PAIRSLICE_API const std::vector<NamedChain>& chains();

// By name, in any letter case, or a chain by its hash. Each throws UsageError.
PAIRSLICE_API ForkVersion find_network(std::string_view name);
PAIRSLICE_API Chain find_chain(std::string_view name);

// From the JSON of drand's /info. Throws UsageError, also if it states a hash that does not fit the rest.
PAIRSLICE_API Chain parse_chain(std::string_view json);

}  // namespace pairslice
