// Times a back end's field operations.
#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

#include "host/registry.hpp"

namespace pairslice::host {

// The shortest of `runs` calls, in nanoseconds.
template <class Work>
double best_time(int runs, const Work& work) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(
        best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

// Nanoseconds for one step of core::probe(field, op) on a full slice. On the CPU, a run takes about a
// millisecond.
double measure_operation(Backend& backend, core::FieldId field, core::Op op, int runs);

// The back ends take turns, so that a burst of noise does not count against one of them alone.
std::vector<Rate> measure_rates(const Backends& backends, core::FieldId field);

}  // namespace pairslice::host
