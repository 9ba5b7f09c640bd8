// Decodes a table's keys as they are needed.
#pragma once

#include "host/jobs/common/curve_task.hpp"
#include "host/jobs/common/key_table.hpp"

namespace pairslice::host {

// Afterwards all of these places, which may repeat, are decoded. The table's keys are of the batch's scheme.
void decode_keys(const Batch& batch, const KeyTable& table, std::span<const KeyPlace> places);

}  // namespace pairslice::host
