// The length of launches, on a simulated clock.
#include "host/backend/device/rate_estimator.hpp"

#include <gtest/gtest.h>

#include "core/curve/ss2/curve.hpp"
#include "host/backend/device/encoding.hpp"

namespace pairslice::host::device {
namespace {

using namespace std::chrono_literals;

// A program on one block of the bitsliced kernel.
struct OneBlock {
  explicit OneBlock(const core::Program& program)
      : lowered(lower(program, kernels::device::kernels().front(), 0)), layout(program, lowered, 1) {}
  [[nodiscard]] Encoding encode(std::size_t bound) const { return {lowered, bound, layout, 0}; }

  Lowered lowered;
  Layout layout;
};

// From an H100's speed to one ten thousand times slower, and through a fourfold slowing.
TEST(RateEstimator, KeepsLaunchesShortButNotTiny) {
  const OneBlock miller(core::ss2::curve().pairing.miller_loop);
  for (std::chrono::duration<double, std::nano> each : {400ns, 40000ns, 4000000ns}) {
    RateEstimator rate;
    RateEstimator::Clock::time_point now;
    RateEstimator::Clock::duration longest{};
    for (int batch = 0; batch < 4; ++batch) {
      Encoding encoding = miller.encode(0);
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
    EXPECT_LT(longest, 140ms) << "which the other streams may make eight times as long";
    EXPECT_GT(longest, 20ms);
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
  const OneBlock block(scale);
  double work = 0;
  const Word whole = block.encode(7).cut(1e9, work).phases;
  EXPECT_GE(work, kMultiplyWork * core::count_operations(scale, 7).multiplications);
  for (const double budget : {0, 33, 1000}) {
    Word phases = 0;
    for (Encoding encoding = block.encode(7); !encoding.ended();) {
      phases += encoding.cut(budget, work).phases;
      ASSERT_LE(work, std::max(budget, kMultiplyWork));
    }
    EXPECT_EQ(phases, whole);
  }
}

}  // namespace
}  // namespace pairslice::host::device
