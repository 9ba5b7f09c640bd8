#include "host/rho/walker.hpp"

#include <algorithm>

#include "host/util/limits.hpp"
#include "host/util/team.hpp"
#include "host/util/timing.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::rho {

std::uint64_t Rounds::run(std::uint64_t most, std::size_t count) {
  constexpr double kGrowth = 4;
  const std::uint64_t steps = std::clamp<std::uint64_t>(static_cast<std::uint64_t>(steps_), 1, most);
  const double seconds = best_time(1, [&] { walker_.run(steps, count); }) * 1e-9;
  steps_ = static_cast<double>(steps) * std::min(walker_.round_time().count() / seconds, kGrowth);
  return steps;
}

void share_lanes(const Walker& walker, const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t lanes = walker.lanes();
  if (lanes <= kLanesApart) return work(0, lanes);
  Team(usable_cores()).run((lanes - 1) / kLanesApart + 1, [&](std::size_t run) {
    work(run * kLanesApart, std::min((run + 1) * kLanesApart, lanes));
  });
}

Point checked_point(const Walker& walker, std::size_t lane, const Curve& curve) {
  const Point point = walker.get(lane);
  if (!curve.contains(point)) throw BackendError("it returned a point that is not on the curve");
  return point;
}

}  // namespace pairslice::host::rho
