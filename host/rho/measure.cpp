#include "host/rho/measure.hpp"

#include "host/util/cpu.hpp"
#include "host/util/timing.hpp"

namespace pairslice::host::rho {

// work() returns the lanes that it served, and is repeated until reading the clock costs next to nothing.
void Meter::Timing::add(const std::function<std::uint64_t()>& work) {
  constexpr double kLeastNanoseconds = 1e5;
  double time = 0;
  double lanes = 0;
  while (time < kLeastNanoseconds) time += best_time(1, [&] { lanes += static_cast<double>(work()); });
  best = served == 0 ? time / lanes : std::min(best, time / lanes);
  nanoseconds += time;
  served += lanes;
}

Meter::Meter(const Challenge& challenge, const Plan& plan, const Method& method)
    : on_cpu_(method.about.is_cpu()),
      collector_(challenge, plan, method.open(plan.limit, plan.most_lanes()), 0) {
  if (method.kernel == nullptr) return;
  slice_ = std::make_unique<CpuWalker>(challenge.curve, *method.kernel, 0, 1);
  Point point = challenge.p;
  for (std::size_t lane = 0; lane < slice_->lanes(); ++lane)
    slice_->put(lane, point = challenge.curve.add(point, point));
}

void Meter::run_parts() {
  for (const Part part : {Part::kSquaring, Part::kManySquarings, Part::kJump, Part::kMultiplication,
                          Part::kAddition, Part::kInversion, Part::kConversion, Part::kWeight}) {
    const Program program = slice_->program_for(part);
    const std::uint64_t repeats = part == Part::kInversion ? 4 : part == Part::kMultiplication ? 32 : 256;
    if (program.empty()) continue;
    parts_[part].add([&] {
      slice_->repeat(program, repeats);
      return repeats * slice_->lanes();
    });
  }
}

// The clock is read right after the steps, while the core still runs at the speed that the vector units
// allow. The highest counts: an interruption can only lower it.
void Meter::run_until(Seconds total) {
  constexpr int kRunsPerClock = 16;
  while (spent_ < total || step_.served == 0) {
    const auto start = std::chrono::steady_clock::now();
    if (on_cpu_) {
      for (int run = 0; run < kRunsPerClock; ++run) step_.add([&] { return collector_.round(1).steps; });
      clock_ = std::max(clock_, cpu_clock());
      if (slice_) run_parts();
    } else {
      step_.add([&] { return collector_.round().steps; });
    }
    spent_ += std::chrono::steady_clock::now() - start;
  }
}

Measurement Meter::result() const {
  Measurement result{.lanes = collector_.lanes(),
                     .steps_per_second = 1e9 / step_.best,
                     .mean_steps_per_second = 1e9 * step_.served / step_.nanoseconds,
                     .cycles_per_step = step_.best * clock_,
                     .clock = clock_};
  for (const auto& [part, timing] : parts_) result.cycles[part] = timing.best * clock_;
  return result;
}

}  // namespace pairslice::host::rho
