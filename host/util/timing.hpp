// A stopwatch.
#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

namespace pairslice::host {

inline double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The shortest of `runs` calls, in nanoseconds.
template <class Work>
double best_time(int runs, const Work& work) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(best, 1e9 * seconds_since(start));
  }
  return best;
}

}  // namespace pairslice::host
