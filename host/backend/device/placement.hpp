// Gives the values of a vertical kernel their slots, in local memory or in scratch.
#pragma once

#include "host/backend/device/fusion.hpp"

namespace pairslice::host::device {

struct Placement {
  // By value. The slots below `local_slots` are in local memory.
  std::vector<std::size_t> slots;
  std::size_t local_slots = 0;
  std::size_t all_slots = 0;
};

// Local memory goes to the values that are read and written most often for the time that they live.
Placement place_values(const FusedProgram& program, std::size_t most_local_slots);

}  // namespace pairslice::host::device
