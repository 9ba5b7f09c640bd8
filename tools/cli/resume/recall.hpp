// Reads again the records that an earlier run has judged, without their arithmetic.
#pragma once

#include "tools/cli/processor.hpp"
#include "tools/cli/resume/resumable.hpp"

namespace pairslice::cli {

// Gives the processor and the tally what later records are compared with.
//
// A checkpoint of version 1 comes from a release that passed over some records, and that accepted some which
// are now refused. Returns false if this job may have such a record, so that the earlier results cannot be
// kept.
bool recall(const RecordOptions& options, Processor& processor, ResumableOutput& output);

}  // namespace pairslice::cli
