// Launches programs over tables: the step that jobs are made of.
#pragma once

#include <atomic>
#include <initializer_list>
#include <vector>

#include "host/planner.hpp"
#include "host/table.hpp"
#include "host/thread_pool.hpp"

namespace pairslice::host {

class Runner {
 public:
  // Once `stop` is true, launches throw Interrupted.
  Runner(Planner& planner, ThreadPool& pool, const std::atomic<bool>& stop)
      : planner_(planner), pool_(pool), stop_(stop) {}

  // Runs `program` once for each item of the inputs, which must be equally long. `bound` is for run-time
  // loops.
  Table run(const core::Program& program, std::initializer_list<View> inputs, std::size_t bound = 0);

  // Cuts `rows` into consecutive segments of the given non-zero sizes, and combines each into one row by a
  // tree of the associative `program`. All segments share each level's launch, so a long one spreads over the
  // lanes.
  Table reduce(const core::Program& program, Table rows, std::vector<std::size_t> sizes);

 private:
  Planner& planner_;
  ThreadPool& pool_;
  const std::atomic<bool>& stop_;
};

}  // namespace pairslice::host
