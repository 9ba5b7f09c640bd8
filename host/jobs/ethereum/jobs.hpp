// `deposits`.
#pragma once

#include "host/pipeline/task.hpp"

namespace pairslice::host {

extern const JobType kDepositJob;

}  // namespace pairslice::host
