// Whether an aggregate has the lists that it should, before any point in them is looked into.
#pragma once

#include "host/jobs/common/curve_task.hpp"

namespace pairslice::host {

// The fault, if any, that comes just before element `field` of Record::fields: in the keys or their indices,
// or in the number of messages.
std::optional<Fault> check_aggregate(const CurveTask& task, const Aggregate& aggregate, std::size_t field);

}  // namespace pairslice::host
