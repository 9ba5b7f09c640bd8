// `drand`.
#pragma once

#include "host/pipeline/task.hpp"

namespace pairslice::host {

extern const JobType kBeaconJob;

}  // namespace pairslice::host
