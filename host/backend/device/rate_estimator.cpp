#include "host/backend/device/rate_estimator.hpp"

#include <algorithm>
#include <utility>

namespace pairslice::host::device {
namespace {

using Nanoseconds = std::chrono::duration<double, std::nano>;

constexpr double kMemoryNanoseconds = 1e9;  // older launches fade
constexpr double kFirstBudget = 64;
constexpr double kGrowth = 4;

}  // namespace

void RateEstimator::record(Clock::time_point start, Clock::time_point end, double work) {
  const std::lock_guard lock(mutex_);
  const double time = std::max(Nanoseconds(end - std::max(start, busy_until_)).count(), 0.0);
  busy_until_ = std::max(busy_until_, end);
  if (!std::exchange(warm_, true)) return;  // a driver may compile the kernel at its first launch
  const double kept = nanoseconds_ > kMemoryNanoseconds ? kMemoryNanoseconds / nanoseconds_ : 1;
  nanoseconds_ = kept * nanoseconds_ + time;
  work_ = kept * work_ + work;
}

double RateEstimator::nanoseconds_per_work() const {
  const std::lock_guard lock(mutex_);
  return work_ > 0 ? nanoseconds_ / work_ : 1;
}

double RateEstimator::launch_budget() const {
  const std::lock_guard lock(mutex_);
  if (nanoseconds_ <= 0) return kFirstBudget;
  return work_ * std::min(Nanoseconds(kLaunchTime).count() / nanoseconds_, kGrowth);
}

}  // namespace pairslice::host::device
