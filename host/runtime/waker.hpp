// Brings devices into a job, which goes on meanwhile.
#pragma once

#include <atomic>
#include <future>
#include <optional>

#include "host/runtime/planner.hpp"

namespace pairslice::host {

// Starts `devices` side by side, and enlists each as soon as it has passed its self-test.
void enlist_all(Planner& planner, const Backends& devices);

// Loading a driver and testing a device take about a second, so the search waits until an engine has been
// given two seconds of work, in one job or in many.
class Waker {
 public:
  // `search` may be empty. `item_nanoseconds` is what an item adds to the job's time without devices. `work`
  // is that time for the engine's earlier jobs, and gains this one's.
  Waker(Planner& planner, DeviceSearch search, double item_nanoseconds, double& work);
  // Neither compiling nor a self-test can be cut short, so this may wait for them.
  ~Waker() { ended_ = true; }

  // The size at which this job wakes the devices, or 0 if there is nothing left to wake.
  [[nodiscard]] std::size_t items_to_wake() const { return items_to_wake_; }
  // From one thread at a time: the job has this many more items.
  void count(std::size_t items);

  // Waits for a search that is under way, and returns what it found. Devices that were found after the job's
  // end have not been started.
  std::optional<Backends> finish();

 private:
  Planner& planner_;
  DeviceSearch search_;
  double item_nanoseconds_;
  double& work_;
  std::atomic<std::size_t> items_to_wake_ = 0;
  std::atomic<bool> ended_ = false;
  std::future<Backends> searching_;  // last, since it waits for its thread
};

}  // namespace pairslice::host
