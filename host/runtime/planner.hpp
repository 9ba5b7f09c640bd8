// Shares each launch of a job among the CPU's threads and the devices, so that all end together.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "host/runtime/cpu_planner.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {

struct PlannerOptions {
  unsigned threads = 1;
  bool falls_back = false;  // a device's failure need not end the job
  std::function<void(const std::string&)> warn;
};

// Sharing launches costs the CPU some of its speed, since its threads then wait for each other and its tables
// outgrow the cache. So devices take part only where they promise to make the work this many times as fast.
inline constexpr double kLeastGain = 1.3;

// The warning about a device that has failed.
std::string going_on_without(const std::exception& error);

// Serves one job, from any thread. It takes its lock once for a launch while there are devices, and otherwise
// not at all.
class Planner {
 public:
  // Throws BackendError if none of `backends` has the curve.
  Planner(const Backends& backends, const core::Curve& curve, const std::string& cache_directory,
          PlannerOptions options = {});

  // Each of the shares must come back through finished(), unless its device is retired.
  std::vector<Share> plan(const core::Program& program, std::size_t count, std::size_t bound,
                          bool with_devices = true);
  // On the CPU, `nanoseconds` is the time of all threads that were to take part.
  void finished(const Share& share, double nanoseconds);
  // The device is used no more. Throws if the job cannot do without it, and otherwise warns, once.
  void retire(const Backend& device, const BackendError& error);

  // Starts a device, and plans with it from then on. One that does not start is retired.
  void enlist(const std::shared_ptr<Backend>& device);
  // The same for one that has started. One that this job has retired stays so.
  void admit(const std::shared_ptr<Backend>& device);

  // Whether the devices promise kLeastGain on a batch of this many Miller loops. Without the CPU, they do.
  [[nodiscard]] bool devices_pay(std::size_t count) const;
  // The nanoseconds that a Miller loop adds to a long job on all of the CPU's threads.
  [[nodiscard]] double cpu_pace() const;
  // The items that give every device and thread a full slice; without devices, those of one slice.
  [[nodiscard]] std::size_t lanes(bool with_devices = false) const;
  [[nodiscard]] Backends devices() const;
  [[nodiscard]] unsigned threads() const { return options_.threads; }
  [[nodiscard]] bool has_cpu() const { return cpu_.has_value(); }
  [[nodiscard]] bool has_devices() const { return has_devices_; }
  [[nodiscard]] bool has_retired(const Backend& backend) const;
  // For one item on one thread; infinite without the CPU.
  [[nodiscard]] double cpu_nanoseconds(const core::Program& program, std::size_t bound = 0) const;
  // For a whole launch of `count` items on one thread. There must be a CPU.
  [[nodiscard]] double cpu_launch(const core::Program& program, std::size_t bound, std::size_t count) const;
  // Whether the CPU takes a lone item of this program much sooner than a slice.
  [[nodiscard]] bool spreads(const core::Program& program) const;
  // For a launch as it would be planned on one of the CPU's threads. There must be a CPU.
  [[nodiscard]] double cpu_cost(const core::Program& program, std::size_t count) const {
    return cpu_.value().cost(program, count);
  }
  // The back ends planned so far, the busiest first.
  [[nodiscard]] std::vector<std::string> used() const;

 private:
  struct Device {
    std::shared_ptr<Backend> backend;
    Backlog* backlog;
  };

  // How many items the CPU takes, and then each device.
  [[nodiscard]] std::vector<std::size_t> divide(const core::OperationCounts& counts, std::size_t count) const;
  // The share of the device's time that the items take up, and how soon it would have them done.
  [[nodiscard]] double cost(const Backend& device, const core::OperationCounts& counts,
                            std::size_t count) const;
  [[nodiscard]] double end_of(const Device& device, const core::OperationCounts& counts,
                              std::size_t count) const;
  [[nodiscard]] double cpu_slowdown() const { return cpu_taken_ / cpu_predicted_; }
  std::vector<Device>::iterator find(const Backend* backend);
  void add_device(const std::shared_ptr<Backend>& device);
  std::vector<Share> plan_on_cpu(const core::Program& program, std::size_t bound, std::size_t count);

  const core::Curve& curve_;
  PlannerOptions options_;
  std::optional<CpuPlanner> cpu_;
  Backlog cpu_backlog_;
  // Recent shares' times. Threads that share a core, or the machine, run slower than the rates say.
  std::atomic<double> cpu_predicted_ = 1;
  std::atomic<double> cpu_taken_ = 1;
  std::map<const Backend*, std::atomic<double>> cpu_work_;  // has all its keys from the start
  std::atomic<bool> has_devices_ = false;  // stays true after a fatal failure, so that plan() reports it

  mutable std::mutex mutex_;  // guards the rest
  std::vector<Device> devices_;
  std::deque<Backlog> backlogs_;  // A retired device's stays, since shares still refer to it.
  std::set<std::string> retired_;
  std::string fatal_;                          // why the job cannot go on, or empty
  std::map<std::string, double> device_work_;  // by back end
};

}  // namespace pairslice::host
