// Brings devices into an engine's jobs, none of which waits for that.
#pragma once

#include <atomic>
#include <future>
#include <map>

#include "host/runtime/planner.hpp"

namespace pairslice::host {

// Starts `devices` side by side, and enlists each as soon as it has passed its self-test.
void enlist_all(Planner& planner, const Backends& devices);

// Loading a driver and testing a device take about a second, so they wait until an engine has been given two
// seconds of work on a curve, in one job or in many. A start that outlasts its job serves the next.
class Waker {
  struct Progress {
    double work = 0;  // in nanoseconds of the CPU
    Backends ready;
    std::future<void> waking;
  };

 public:
  // While one exists, its job is given the devices that are ready, and the warnings that have come up.
  class Watch {
   public:
    // `search` may be empty. `item_nanoseconds` is what an item adds to the job's time without devices.
    Watch(Waker& waker, Planner& planner, const core::Curve& curve, DeviceSearch search,
          double item_nanoseconds, Warn warn);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    // The size at which this job wakes the devices, or 0 if there is nothing left to wake.
    [[nodiscard]] std::size_t items_to_wake() const { return items_to_wake_; }
    // The job has this many more items.
    void count(std::size_t items);

   private:
    friend class Waker;

    Waker& waker_;
    Planner& planner_;
    const core::Curve& curve_;
    DeviceSearch search_;
    double item_nanoseconds_;
    Warn warn_;
    Progress* progress_ = nullptr;
    std::atomic<std::size_t> items_to_wake_ = 0;
  };

  // Neither a driver's call nor a self-test can be cut short, so this may wait for one.
  ~Waker();

  // Warns through a job that is running, or else through the next.
  void warn(const std::string& message);
  [[nodiscard]] bool has_woken() const;

 private:
  void wake(const core::Curve& curve, const DeviceSearch& search, double slowest_pace);
  void start(const core::Curve& curve, const std::shared_ptr<Backend>& device, double slowest_pace);
  void deliver();

  std::mutex searching_;
  std::optional<Backends> found_;
  std::atomic<bool> ended_ = false;

  mutable std::mutex mutex_;  // guards the rest
  std::vector<Watch*> watches_;
  std::vector<std::string> warnings_;
  std::set<const Backend*> failed_;
  std::map<const core::Curve*, Progress> curves_;
};

}  // namespace pairslice::host
