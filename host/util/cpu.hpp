// Facts about the processor that this process runs on.
#pragma once

#include <string>

namespace pairslice::host {

std::string cpu_model();
// Cycles a nanosecond on this thread's core just now, from a chain of dependent additions.
double cpu_clock();

}  // namespace pairslice::host
