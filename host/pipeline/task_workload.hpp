// A task as work for the scheduler, in batches that suit the back ends in use.
#pragma once

#include "host/pipeline/scheduler.hpp"
#include "host/pipeline/task.hpp"
#include "host/runtime/waker.hpp"

namespace pairslice::host {

class TaskWorkload final : public Workload {
 public:
  // With a `team`, records go to it one by one, and wait for no others. `own_stop` is for use without a
  // scheduler.
  TaskWorkload(const Task& task, Planner& planner, Waker::Watch& watch, ThreadPool& pool, Team* team,
               const std::optional<Stop>& own_stop = std::nullopt)
      : task_(task),
        planner_(planner),
        watch_(watch),
        threads_(pool.size()),
        one_by_one_(team != nullptr),
        runner_(planner, pool, own_stop.value_or(Stop(&stop)), team) {}

  [[nodiscard]] Pacing pacing(std::optional<std::size_t> left) const override;
  void staged(std::size_t items) override { watch_.count(items); }
  [[nodiscard]] std::size_t items(const Record& record) const override { return task_.items(record); }
  std::vector<Result> process(std::vector<Record> records) override;

 private:
  [[nodiscard]] unsigned device_batches() const;

  const Task& task_;
  Planner& planner_;
  Waker::Watch& watch_;
  std::size_t threads_;
  bool one_by_one_;
  Runner runner_;
  std::atomic<unsigned> next_stream_ = 0;
};

}  // namespace pairslice::host
