// Chooses back ends for a launch from its size, its program's operation counts, and the back ends' rates.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "host/rate_cache.hpp"
#include "host/registry.hpp"

namespace pairslice::host {

// Items [first, first + count) of a launch, which one call of `backend` takes.
struct Share {
  Backend* backend;
  std::size_t first;
  std::size_t count;
};

// Serves one job, from any thread. Rates come from the cache, or else start as the typical ones and are
// measured once the job has proved long enough to afford it.
class Planner {
 public:
  // Throws BackendError if none of `backends` has the curve.
  Planner(const Backends& backends, const core::Curve& curve, const std::string& cache_directory);

  // Full slices go to the back end with the best throughput, and the rest to the one that ends it soonest.
  std::vector<Share> plan(const core::Program& program, std::size_t count, std::size_t bound);

  // The lanes of the back end with the best throughput.
  [[nodiscard]] std::size_t lanes() const;

  // The back ends planned so far, the busiest first.
  [[nodiscard]] std::vector<std::string> used() const;

 private:
  // Nanoseconds for `count` items on back end `index`.
  [[nodiscard]] double cost(std::size_t index, const core::OperationCounts& counts, std::size_t count) const;
  [[nodiscard]] std::size_t cheapest(const core::OperationCounts& counts, std::size_t count) const;
  void calibrate_if_due();

  core::FieldId field_;
  Backends backends_;
  RateCache cache_;
  mutable std::mutex mutex_;
  std::vector<Rate> rates_;
  std::vector<double> planned_;  // nanoseconds, by back end
  bool calibrated_ = false;
};

}  // namespace pairslice::host
