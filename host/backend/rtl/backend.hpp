// The back end that simulates the processor of kernels/rtl, cycle by cycle.
#pragma once

#include <memory>

#include "host/backend/backend.hpp"

namespace pairslice::host {

inline constexpr const char* kRtl = "rtl";

// In a build without the simulation, this back end says how to get it.
std::shared_ptr<Backend> rtl_backend();

// The processor's cycles for a Miller loop and a final exponentiation. Throws BackendError.
std::size_t count_rtl_cycles(const core::Curve& curve);

}  // namespace pairslice::host
