// Reads drand's description of a chain, in version 1 or 2 of its HTTP API.
#pragma once

#include <optional>

#include "pairslice/networks.hpp"

namespace pairslice::host {

struct ChainInfo {
  Chain chain;
  std::optional<Bytes> hash;
  std::optional<std::uint64_t> period;
  std::optional<std::uint64_t> genesis_time;
  std::string beacon_id;
};

// Throws UsageError.
ChainInfo read_chain_info(std::string_view json);

}  // namespace pairslice::host
