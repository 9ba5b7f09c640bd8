#include "host/runtime/cpu_planner.hpp"

#include <algorithm>
#include <utility>

#include "host/runtime/measure.hpp"

namespace pairslice::host {
namespace {

constexpr double kCalibrateAfterNanoseconds = 2e9;
constexpr double kShortestShare = 5e4;  // nanoseconds: quicker slices go together, to pay for their hand-over
constexpr std::size_t kManyItems = std::size_t{1} << 30;

}  // namespace

CpuPlanner::CpuPlanner(Backends backends, const core::Curve& curve, const std::string& cache_directory)
    : field_(curve.field),
      miller_(core::count_operations(curve.pairing.miller_loop)),
      backends_(std::move(backends)),
      cache_(cache_directory, backends_, field_) {
  for (const auto& backend : backends_) typical_.push_back(backend->typical_rate(field_));
  const auto cached = cache_.load();
  measured_ = cached.value_or(typical_);
  calibrated_ = cached || backends_.size() == 1;
}

double CpuPlanner::cost(std::size_t index, const core::OperationCounts& counts, std::size_t count) const {
  const std::size_t lanes = backends_[index]->lanes(field_);
  const std::size_t slices = (count + lanes - 1) / lanes;
  const std::size_t saved = backends_[index]->fuses(field_) ? counts.saved_by_fusing : 0;
  return static_cast<double>(slices) * (calibrated_ ? measured_ : typical_)[index].of(
                                           {counts.multiplications - saved, counts.linear, counts.transfers});
}

double CpuPlanner::cost(const core::OperationCounts& counts, std::size_t count) const {
  return cost(cheapest(counts, count), counts, count);
}

std::size_t CpuPlanner::cheapest(const core::OperationCounts& counts, std::size_t count) const {
  std::size_t best = 0;
  for (std::size_t index = 1; index < backends_.size(); ++index) {
    if (cost(index, counts, count) < cost(best, counts, count)) best = index;
  }
  return best;
}

std::pair<std::size_t, double> CpuPlanner::place_rest(const core::Program& program, std::size_t bound,
                                                      std::size_t rest) const {
  const core::OperationCounts counts = core::count_operations(program, bound);
  const std::size_t fastest = cheapest(counts, kManyItems);
  const std::size_t narrow = cheapest(counts, rest);
  const double spread = cost(fastest, counts, rest) * backends_[fastest]->part_of_slice(program, bound, rest);
  return spread < cost(narrow, counts, rest) ? std::pair{fastest, spread}
                                             : std::pair{narrow, cost(narrow, counts, rest)};
}

double CpuPlanner::cost(const core::Program& program, std::size_t count) const {
  const core::OperationCounts counts = core::count_operations(program);
  const std::size_t fastest = cheapest(counts, kManyItems);
  const std::size_t rest = count % backends_[fastest]->lanes(field_);
  return cost(fastest, counts, count - rest) + (rest == 0 ? 0 : place_rest(program, 0, rest).second);
}

void CpuPlanner::calibrate_if_due() {
  if (calibrated_ || planned_ < kCalibrateAfterNanoseconds) return;
  const std::lock_guard lock(calibrating_);
  if (calibrated_) return;
  measured_ = measure_rates(backends_, field_);
  calibrated_ = true;
  cache_.save(measured_);
}

std::vector<Share> CpuPlanner::plan(const core::Program& program, std::size_t bound, std::size_t count) {
  const core::OperationCounts counts = core::count_operations(program, bound);
  calibrate_if_due();
  std::vector<Share> shares;
  const auto assign = [&](std::size_t index, std::size_t first, std::size_t last) {
    const auto slices =
        static_cast<std::size_t>(std::max(kShortestShare / (cost(index, counts, 1) + 1), 1.0));
    const std::size_t most = slices * backends_[index]->lanes(field_);
    const double full = cost(index, counts, most);
    if (!calibrated_) planned_ += cost(index, counts, last - first);
    for (; first < last; first += most) {
      const std::size_t items = std::min(most, last - first);
      shares.push_back(
          {backends_[index].get(), first, items, items == most ? full : cost(index, counts, items)});
    }
  };
  const std::size_t fastest = cheapest(counts, kManyItems);
  const std::size_t rest = count % backends_[fastest]->lanes(field_);
  assign(fastest, 0, count - rest);
  if (rest == 0) return shares;
  const auto [index, nanoseconds] = place_rest(program, bound, rest);
  assign(index, count - rest, count);
  if (index == fastest) shares.back().nanoseconds = nanoseconds;
  return shares;
}

std::size_t CpuPlanner::lanes() const { return backends_[cheapest(miller_, kManyItems)]->lanes(field_); }

}  // namespace pairslice::host
