// `kzg` and `sample kzg`.
#pragma once

#include "host/pipeline/task.hpp"

namespace pairslice::host {

extern const JobType kKzgJob, kSampleKzgJob;

}  // namespace pairslice::host
