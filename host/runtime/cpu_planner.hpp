// Chooses among the CPU's back ends, from a launch's size, its operation counts, and their rates.
#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <vector>

#include "host/backend/registry.hpp"
#include "host/runtime/rate_cache.hpp"

namespace pairslice::host {

// What a device, or the CPU, has been given and has not finished.
struct Backlog {
  std::atomic<double> nanoseconds = 0;
  std::atomic<std::size_t> items = 0;
};

// Items [first, first + count) of a launch, which one call of `backend` takes.
struct Share {
  Backend* backend;
  std::size_t first;
  std::size_t count;
  double nanoseconds;          // as predicted
  Backlog* backlog = nullptr;  // which the Planner keeps
};

// Rates come from the cache, or else start as the typical ones and are measured once the job has proved long
// enough to afford it. Any thread may call, and only those that come during the measuring wait.
class CpuPlanner {
 public:
  // There must be at least one back end, and each must have the curve's field.
  CpuPlanner(Backends backends, const core::Curve& curve, const std::string& cache_directory);

  // Full slices go to the back end with the best throughput, and the rest to the one that ends it soonest.
  std::vector<Share> plan(const core::Program& program, std::size_t bound, std::size_t count);

  // Nanoseconds for `count` items, on one thread and the best back end for that many.
  [[nodiscard]] double cost(const core::OperationCounts& counts, std::size_t count) const;
  // The same for a launch as plan() would share it out, which may be in the horizontal form.
  [[nodiscard]] double cost(const core::Program& program, std::size_t count) const;
  // The lanes of the back end with the best throughput in a Miller loop.
  [[nodiscard]] std::size_t lanes() const;

 private:
  [[nodiscard]] double cost(std::size_t index, const core::OperationCounts& counts, std::size_t count) const;
  [[nodiscard]] std::size_t cheapest(const core::OperationCounts& counts, std::size_t count) const;
  // The back end for items that do not fill a slice of the fastest, and their time there.
  [[nodiscard]] std::pair<std::size_t, double> place_rest(const core::Program& program, std::size_t bound,
                                                          std::size_t rest) const;
  void calibrate_if_due();

  core::FieldId field_;
  core::OperationCounts miller_;
  Backends backends_;
  RateCache cache_;
  std::vector<Rate> typical_;
  std::vector<Rate> measured_;  // is set once, before `calibrated_`
  std::atomic<bool> calibrated_ = false;
  std::atomic<double> planned_ = 0;  // nanoseconds, until then
  std::mutex calibrating_;
};

}  // namespace pairslice::host
