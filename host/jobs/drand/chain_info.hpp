// Reads drand's description of a chain, in version 1 or 2 of its HTTP API.
#pragma once

#include <optional>

#include "host/io/text_stream.hpp"
#include "pairslice/networks.hpp"

namespace pairslice::host {

struct ChainInfo {
  Chain chain;
  std::optional<Bytes> hash;
  std::optional<std::uint64_t> period;
  std::optional<std::uint64_t> genesis_time;
  std::string beacon_id;
};

// The one description in a file that is saved in any way that records may be, as plain JSON. Throws IoError.
std::string find_chain_info(TextStream& stream);

// Throws UsageError.
ChainInfo read_chain_info(std::string_view json);

}  // namespace pairslice::host
