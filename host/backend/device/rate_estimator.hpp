// A device's speed, from the launches that it has run.
#pragma once

#include <chrono>
#include <mutex>

namespace pairslice::host::device {

// Work is measured as for kMultiplyWork, and on a full device. Several threads may use an estimator at once.
class RateEstimator {
 public:
  using Clock = std::chrono::steady_clock;

  // A display's watchdog allows about 2 s. All streams at once take eight times as long as one, and a
  // program's mix of operations may double that again, which is still under 0.5 s.
  static constexpr std::chrono::milliseconds kLaunchTime{25};

  // Time that launches overlap counts once.
  void record(Clock::time_point start, Clock::time_point end, double work);

  [[nodiscard]] double nanoseconds_per_work() const;
  // The work for one launch. It starts small, and never runs far ahead of what has been timed.
  [[nodiscard]] double launch_budget() const;

 private:
  mutable std::mutex mutex_;
  Clock::time_point busy_until_;
  bool warm_ = false;
  double nanoseconds_ = 0;
  double work_ = 0;
};

}  // namespace pairslice::host::device
