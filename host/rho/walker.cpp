#include "host/rho/walker.hpp"

#include <algorithm>

#include "host/timing.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::rho {

std::uint64_t Rounds::run(std::uint64_t most, std::size_t count) {
  constexpr double kGrowth = 4;
  const std::uint64_t steps = std::clamp<std::uint64_t>(static_cast<std::uint64_t>(steps_), 1, most);
  const double seconds = best_time(1, [&] { walker_.run(steps, count); }) * 1e-9;
  steps_ = static_cast<double>(steps) * std::min(walker_.round_time().count() / seconds, kGrowth);
  return steps;
}

Point checked_point(const Walker& walker, std::size_t lane, const Curve& curve) {
  const Point point = walker.get(lane);
  if (!curve.contains(point)) throw BackendError("it returned a point that is not on the curve");
  return point;
}

}  // namespace pairslice::host::rho
