// `pair` and `check`.
#pragma once

#include "host/pipeline/task.hpp"

namespace pairslice::host {

extern const JobType kPairJob;
extern const JobType kCheckJob;

}  // namespace pairslice::host
