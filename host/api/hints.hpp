// Tries a job's first failures under other options.
#pragma once

#include "host/pipeline/task.hpp"

namespace pairslice::host {

// A clause for the summary, which starts with "; ", or nothing. It runs on the CPU.
std::string find_hint(const Task& task, const std::string& cache_directory);

}  // namespace pairslice::host
