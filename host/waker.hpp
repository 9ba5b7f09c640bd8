// Brings devices into a job, which goes on meanwhile.
#pragma once

#include <atomic>
#include <future>

#include "host/planner.hpp"

namespace pairslice::host {

// Starts `devices` side by side, and enlists each as soon as it has passed its self-test.
void enlist_all(Planner& planner, const Backends& devices);

// Loading a driver and testing a device take about a second, so the search waits until the job proves large.
class Waker {
 public:
  // `search` may be empty. `item_nanoseconds` is what an item adds to the job's time without devices.
  Waker(Planner& planner, DeviceSearch search, double item_nanoseconds);
  // Neither compiling nor a self-test can be cut short, so this may wait for them.
  ~Waker() { ended_ = true; }

  // The size at which a job wakes the devices, or 0 if there is nothing left to wake.
  [[nodiscard]] std::size_t items_to_wake() const { return items_to_wake_; }
  // From one thread: the job has at least this many items.
  void count(std::size_t items);

  // Waits for a search that is under way. Returns whether the planner has all the devices there are.
  bool finish();

 private:
  Planner& planner_;
  DeviceSearch search_;
  std::atomic<std::size_t> items_to_wake_ = 0;
  std::atomic<bool> ended_ = false;
  std::future<bool> searching_;  // last, since it waits for its thread
};

}  // namespace pairslice::host
