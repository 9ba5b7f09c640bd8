#include "pairslice/networks.hpp"

#include <fmt/format.h>

#include "host/util/text.hpp"
#include "pairslice/errors.hpp"

namespace pairslice {

std::span<const Network> networks() {
  static constexpr std::array<Network, 4> kAll{{{"mainnet", {0x00, 0x00, 0x00, 0x00}},
                                                {"sepolia", {0x90, 0x00, 0x00, 0x69}},
                                                {"holesky", {0x01, 0x01, 0x70, 0x00}},
                                                {"hoodi", {0x10, 0x00, 0x09, 0x10}}}};
  return kAll;
}

ForkVersion find_network(std::string_view name) {
  for (const Network& network : networks()) {
    if (host::names(name, network.name)) return network.genesis_fork_version;
  }
  throw UsageError(fmt::format("unknown network '{}'; choose from {}, or give its fork version", name,
                               host::join_names(networks())));
}

}  // namespace pairslice
