// BLS signatures: `verify`, `hash`, `sign`, `keygen`, proofs of possession, and tables of keys.
#pragma once

#include "host/pipeline/task.hpp"

namespace pairslice::host {

extern const JobType kVerifyJob;
extern const JobType kVerifyPossessionJob;
extern const JobType kHashJob;
extern const JobType kSignJob;
extern const JobType kProvePossessionJob;
extern const JobType kKeygenJob;
extern const JobType kDecodeKeyJob;

}  // namespace pairslice::host
