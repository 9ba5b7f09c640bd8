// `verify` on the supersingular curves, whose weights have a recoding of their own.
#pragma once

#include "host/jobs/common/curve_task.hpp"

namespace pairslice::host {

// The signatures under one weighted check. With their sum they fill 32 lanes.
inline constexpr std::size_t kSignatureGroup = 31;

void verify_supersingular(Batch& batch);

}  // namespace pairslice::host
