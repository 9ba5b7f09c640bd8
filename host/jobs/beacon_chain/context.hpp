// Who signs on a beacon chain: validators' keys, committees and sync committees.
#pragma once

#include <map>

#include "host/jobs/common/key_table.hpp"
#include "pairslice/beacon.hpp"

namespace pairslice {

class BeaconContext {
 public:
  // It is given by one of the two.
  struct SyncCommittee {
    std::vector<std::uint64_t> validators;
    std::vector<host::KeyPlace> keys;
  };

  BeaconContext();
  // Must follow the last key.
  void seal();

  KeyTable keys;  // A key's index there is its place, since those of sync committees may have no validator.
  host::KeyIndex validators;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::vector<std::uint64_t>>
      committees;                                          // by slot and index
  std::map<std::uint64_t, SyncCommittee> sync_committees;  // by period
};

}  // namespace pairslice
