#include "host/rho/measure.hpp"

#include <cmath>

#include "host/cpu.hpp"
#include "host/rho/cpu_walker.hpp"
#include "host/rho/hunter.hpp"
#include "host/timing.hpp"

namespace pairslice::host::rho {
namespace {

using Clock = std::chrono::steady_clock;

struct Timing {
  double nanoseconds = INFINITY;  // for one lane
  double clock = 0;
};

// work() returns the lanes that it served. A sample repeats it for a few milliseconds. The clock is read
// right after each, while the core still runs at the speed that the vector units allow, and the highest
// counts: an interruption can only lower it.
template <class Work>
Timing best_of(Seconds time, const Work& work) {
  constexpr double kSampleNanoseconds = 4e6;
  Timing best;
  const auto end = Clock::now() + time;
  do {
    double nanoseconds = 0;
    double served = 0;
    while (nanoseconds < kSampleNanoseconds)
      nanoseconds += best_time(1, [&] { served += static_cast<double>(work()); });
    best.nanoseconds = std::min(best.nanoseconds, nanoseconds / served);
    best.clock = std::max(best.clock, cpu_clock());
  } while (Clock::now() < end);
  return best;
}

std::map<Part, double> measure_parts(const Challenge& challenge, const kernels::rho::Kernel& kernel,
                                     Seconds time) {
  constexpr std::array kParts{Part::kSquaring, Part::kManySquarings, Part::kJump,       Part::kMultiplication,
                              Part::kAddition, Part::kInversion,     Part::kConversion, Part::kWeight};
  constexpr std::uint64_t kRepeats = 256;
  CpuWalker walker(challenge.curve, kernel, 0, 1);
  Point point = challenge.p;
  for (std::size_t lane = 0; lane < walker.lanes(); ++lane)
    walker.put(lane, point = challenge.curve.add(point, point));
  std::map<Part, double> cycles;
  for (const Part part : kParts) {
    const Program program = walker.program_for(part);
    if (program.empty()) continue;
    const Timing timing = best_of(time / kParts.size(), [&] {
      walker.repeat(program, kRepeats);
      return kRepeats * walker.lanes();
    });
    cycles[part] = timing.nanoseconds * timing.clock;
  }
  return cycles;
}

}  // namespace

Measurement measure(const Challenge& challenge, const Plan& plan, const Method& method, Seconds time) {
  Measurement result;
  if (method.kernel != nullptr) result.cycles = measure_parts(challenge, *method.kernel, time /= 2);
  Hunter hunter(challenge, plan, method.open(plan.limit, plan.most_lanes()), 0);
  const Timing timing = best_of(time, [&] { return hunter.round().steps; });
  result.lanes = hunter.lanes();
  result.steps_per_second = 1e9 / timing.nanoseconds;
  if (!method.about.is_cpu()) return result;
  result.clock = timing.clock;
  result.cycles_per_step = timing.nanoseconds * timing.clock;
  return result;
}

}  // namespace pairslice::host::rho
