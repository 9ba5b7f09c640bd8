// Whether a record has the fields that it should, before any is looked into.
#pragma once

#include "host/jobs/task.hpp"

namespace pairslice::host {

// The fault, if any, that comes just before element `field` of Record::fields: in the record's size, in its
// indices, or in the number of its messages.
std::optional<Fault> fault_before(const Task& task, const Record& record, std::size_t field);

// The fault of a record whose fields are good as far as they go.
std::optional<Fault> fault_at_end(const Schema& schema, const Record& record);

}  // namespace pairslice::host
