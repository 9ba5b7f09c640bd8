// Times a method on the calling thread.
#pragma once

#include <map>

#include "host/rho/cpu_walker.hpp"
#include "host/rho/point_collector.hpp"

namespace pairslice::host::rho {

// Cycles are for one lane, and count the CPU's clock as it is measured between the runs. A device has none.
struct Measurement {
  std::size_t lanes = 0;
  double steps_per_second = 0;       // of the best run, with its search for distinguished points
  double mean_steps_per_second = 0;  // of all runs, and so with every restart
  double cycles_per_step = 0;
  double clock = 0;  // GHz
  std::map<Part, double> cycles;
};

// On a CPU a run takes a fraction of a millisecond, since a shared core is seldom left alone for longer.
class Meter {
 public:
  Meter(const Challenge& challenge, const Plan& plan, const Method& method);

  // Runs until it has spent this much in all.
  void run_until(Seconds total);
  // After run_until().
  [[nodiscard]] Measurement result() const;

 private:
  // For one lane.
  struct Timing {
    double best = 0;
    double nanoseconds = 0;
    double served = 0;

    void add(const std::function<std::uint64_t()>& work);
  };

  void run_parts();

  bool on_cpu_;
  PointCollector collector_;
  std::unique_ptr<CpuWalker> slice_;  // for the parts
  Timing step_;
  std::map<Part, Timing> parts_;
  double clock_ = 0;
  Seconds spent_{0};
};

}  // namespace pairslice::host::rho
