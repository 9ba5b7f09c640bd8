// The length of launches, on a simulated clock.
#include "host/backend/device/rate_estimator.hpp"

#include <gtest/gtest.h>

#include "core/curve/ss2/curve.hpp"
#include "host/backend/device/encoding.hpp"

namespace pairslice::host::device {
namespace {

using namespace std::chrono_literals;

Encoding encode(const core::Program& program, std::size_t bound) {
  const Kernel& kernel = kernels::device::kernels().front();
  return {program, bound, kernel, Layout(program, kernel, 1)};
}

// From an H100's speed to one ten thousand times slower, and through a fourfold slowing.
TEST(RateEstimator, KeepsLaunchesShortButNotTiny) {
  for (std::chrono::duration<double, std::nano> each : {400ns, 40000ns, 4000000ns}) {
    RateEstimator rate;
    RateEstimator::Clock::time_point now;
    RateEstimator::Clock::duration longest{};
    for (int batch = 0; batch < 4; ++batch) {
      Encoding encoding = encode(core::ss2::curve().pairing.miller_loop, 0);
      while (!encoding.ended()) {
        double work = 0;
        encoding.cut(rate.launch_budget(), work);
        const auto time =
            std::chrono::duration_cast<RateEstimator::Clock::duration>(work * each * (batch < 2 ? 0.25 : 1));
        rate.record(now, now + time, work);
        now += time;
        longest = std::max(longest, time);
      }
    }
    EXPECT_LT(longest, 250ms) << "which a second stream may double";
    EXPECT_GT(longest, 40ms);
    EXPECT_NEAR(rate.nanoseconds_per_work() / each.count(), 1, 0.4);
  }
}

TEST(RateEstimator, CountsOverlapOnceAndSkipsTheFirstLaunch) {
  RateEstimator rate;
  const RateEstimator::Clock::time_point start;
  rate.record(start, start + 10s, 1);
  rate.record(start + 10s, start + 10100ms, 1000);
  rate.record(start + 10s, start + 10200ms, 1000);
  EXPECT_DOUBLE_EQ(rate.nanoseconds_per_work(), 1e5);
}

TEST(Encoding, LaunchesAddUpToTheProgramWhereverTheyAreCut) {
  const core::Program& scale = core::ss2::curve().g1.scalar_mul;
  double work = 0;
  const Word whole = encode(scale, 7).cut(1e9, work).phases;
  EXPECT_GE(work, kMultiplyWork * core::count_operations(scale, 7).multiplications);
  for (const double budget : {0, 33, 1000}) {
    Word phases = 0;
    for (Encoding encoding = encode(scale, 7); !encoding.ended();) {
      phases += encoding.cut(budget, work).phases;
      ASSERT_LE(work, std::max(budget, kMultiplyWork));
    }
    EXPECT_EQ(phases, whole);
  }
}

}  // namespace
}  // namespace pairslice::host::device
