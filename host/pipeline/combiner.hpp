// Lets the small calls of many threads share batches.
#pragma once

#include <deque>
#include <functional>
#include <mutex>

#include "host/pipeline/task.hpp"

namespace pairslice::host {

// This is flat combining. A call that finds a free seat runs at once, on its own thread, and takes along all
// waiting calls of the same job. So no call waits for others to arrive.
class Combiner {
 public:
  // A call of more items fills the lanes well enough by itself.
  static constexpr std::size_t kMostItemsOfCall = 16;

  struct Outcome {
    std::vector<Result> results;
    std::vector<std::string> backends;
  };
  using Process = std::function<Outcome(std::vector<Record> records, const Stop& stop)>;

  explicit Combiner(unsigned seats) : free_seats_(seats) {}

  // Gives the results of `records`, from this call's `process` or from that of a call with an equal task.
  // Once `stop` is due, it throws Interrupted, though not before a batch that it shares has ended.
  Outcome run(const Task& task, std::vector<Record> records, std::size_t items, const Stop& stop,
              const Process& process);

  // The calls that have no batch yet.
  [[nodiscard]] std::size_t waiting() const {
    const std::lock_guard lock(mutex_);
    return waiting_.size();
  }

 private:
  struct Call;

  void lead(std::unique_lock<std::mutex>& lock, const Stop& stop, const Process& process);
  void offer_seat();

  mutable std::mutex mutex_;
  unsigned free_seats_;
  std::deque<Call*> waiting_;
};

}  // namespace pairslice::host
