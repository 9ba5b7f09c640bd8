#include "tools/cli/bench/cores.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <future>
#include <vector>

#include "host/util/timing.hpp"

namespace pairslice::cli::bench {
namespace {

double seconds_on_core() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace

// A scheduler takes a while to spread new threads, and favours them at first. So only the later part counts.
double probe_cores(unsigned threads) {
  constexpr double kSettling = 0.03;
  constexpr double kEnd = 0.09;
  const auto spin = [start = std::chrono::steady_clock::now()] {
    while (host::seconds_since(start) < kSettling) {
    }
    const double before = seconds_on_core();
    while (host::seconds_since(start) < kEnd) {
    }
    return (seconds_on_core() - before) / (kEnd - kSettling);
  };
  std::vector<std::future<double>> others;
  while (others.size() + 1 < threads) others.push_back(std::async(std::launch::async, spin));
  double total = spin();
  for (std::future<double>& other : others) total += other.get();
  return std::min(total / threads, 1.0);
}

}  // namespace pairslice::cli::bench
