// Facts about the processor that this process runs on.
#pragma once

#include <string>

namespace pairslice::host {

// Each also requires that the operating system saves the registers.
bool cpu_has_avx2();
bool cpu_has_avx512();

std::string cpu_model();

// The cores in the affinity mask, capped by a container's CPU quota.
unsigned usable_cores();

}  // namespace pairslice::host
