// A task as work for the scheduler, in batches that suit the back ends in use.
#pragma once

#include "host/pipeline/scheduler.hpp"
#include "host/pipeline/task.hpp"
#include "host/runtime/waker.hpp"

namespace pairslice::host {

class TaskWorkload final : public Workload {
 public:
  // With a `team`, records go to it one by one, and wait for no others.
  TaskWorkload(const Task& task, Planner& planner, Waker& waker, ThreadPool& pool, Team* team)
      : task_(task),
        planner_(planner),
        waker_(waker),
        threads_(pool.size()),
        one_by_one_(team != nullptr),
        runner_(planner, pool, stop, team) {}

  [[nodiscard]] Pacing pacing() const override;
  void staged(std::size_t items) override { waker_.count(items); }
  [[nodiscard]] std::size_t items(const Record& record) const override { return task_.items(record); }
  std::vector<Result> process(std::vector<Record> records) override {
    return task_.process(runner_, std::move(records));
  }

 private:
  const Task& task_;
  Planner& planner_;
  Waker& waker_;
  std::size_t threads_;
  bool one_by_one_;
  Runner runner_;
};

}  // namespace pairslice::host
