// `drand`: what a chain's beacons sign, and the links between them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/curve.hpp"
#include "pairslice/networks.hpp"

namespace pairslice::host {

struct BeaconScheme {
  std::string_view id;
  std::string_view scheme;
  std::string_view tag_scheme;  // whose tag it hashes with
  bool chained;
};

// Throws UsageError.
const BeaconScheme& beacon_scheme(const Chain& chain);
// The chain's public key, decoded and checked. Throws UsageError.
std::vector<std::uint64_t> beacon_key(const Chain& chain, const core::Group& group);

// Follows results in order. Of two valid beacons that stand together and have consecutive rounds, the later
// round must name the earlier one's signature. If it does not, the second result turns invalid. A bad record
// therefore never counts against its neighbour.
class BeaconLinks {
 public:
  void check(std::span<Result> results);

 private:
  std::vector<Bytes> last_;  // the values of the last valid beacon
};

}  // namespace pairslice::host
