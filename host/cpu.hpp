// Facts about the processor that this process runs on.
#pragma once

#include <string>

namespace pairslice::host {

// Each also requires that the operating system saves the registers.
bool cpu_has_avx2();
bool cpu_has_avx512();
bool cpu_has_ifma();
bool cpu_has_clmul();
bool cpu_has_vpclmul256();
bool cpu_has_vpclmul512();

std::string cpu_model();
// Cycles a nanosecond on this thread's core just now, from a chain of dependent additions.
double cpu_clock();

// The cores in the affinity mask, capped by a container's CPU quota.
unsigned usable_cores();

}  // namespace pairslice::host
