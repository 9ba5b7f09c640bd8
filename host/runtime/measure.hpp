// Times a back end's field operations.
#pragma once

#include "host/backend/registry.hpp"
#include "host/util/timing.hpp"

namespace pairslice::host {

// Nanoseconds for one step of core::probe(field, op) on a full slice. On the CPU, a run takes about a
// millisecond.
double measure_operation(Backend& backend, core::FieldId field, core::Op op, int runs);

// The back ends take turns, so that a burst of noise does not count against one of them alone.
std::vector<Rate> measure_rates(const Backends& backends, core::FieldId field);

}  // namespace pairslice::host
