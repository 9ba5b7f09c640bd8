// `sample`, for each kind of record.
#pragma once

#include "host/pipeline/task.hpp"

namespace pairslice::host {

extern const JobType kSamplePairJob;
extern const JobType kSampleCheckJob;
extern const JobType kSampleVerifyJob;

}  // namespace pairslice::host
