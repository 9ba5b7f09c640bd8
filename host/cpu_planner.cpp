#include "host/planner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "host/measure.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

constexpr double kCalibrateAfterNanoseconds = 2e9;
constexpr std::size_t kManyItems = std::size_t{1} << 30;

Backends having(Backends backends, const core::Curve& curve) {
  std::erase_if(backends, [&](const auto& backend) { return backend->lanes(curve.field) == 0; });
  if (backends.empty()) throw BackendError(fmt::format("the chosen back end lacks {}", curve.name));
  return backends;
}

}  // namespace

Planner::Planner(const Backends& backends, const core::Curve& curve, const std::string& cache_directory)
    : field_(curve.field),
      backends_(having(backends, curve)),
      cache_(cache_directory, backends_, field_),
      planned_(backends_.size()) {
  for (const auto& backend : backends_) rates_.push_back(backend->typical_rate(field_));
  const auto cached = cache_.load();
  if (cached) rates_ = *cached;
  calibrated_ = cached || backends_.size() == 1;
}

double Planner::cost(std::size_t index, const core::OperationCounts& counts, std::size_t count) const {
  const Rate& rate = rates_[index];
  const std::size_t lanes = backends_[index]->lanes(field_);
  const std::size_t slices = (count + lanes - 1) / lanes;
  return static_cast<double>(slices) * (rate.multiply * static_cast<double>(counts.multiplications) +
                                        rate.linear * static_cast<double>(counts.linear) +
                                        rate.transfer * static_cast<double>(counts.transfers));
}

std::size_t Planner::cheapest(const core::OperationCounts& counts, std::size_t count) const {
  std::size_t best = 0;
  for (std::size_t index = 1; index < backends_.size(); ++index) {
    if (cost(index, counts, count) < cost(best, counts, count)) best = index;
  }
  return best;
}

void Planner::calibrate_if_due() {
  if (calibrated_ || std::accumulate(planned_.begin(), planned_.end(), 0.0) < kCalibrateAfterNanoseconds)
    return;
  calibrated_ = true;
  rates_ = measure_rates(backends_, field_);
  cache_.save(rates_);
}

std::vector<Share> Planner::plan(const core::Program& program, std::size_t count, std::size_t bound) {
  const core::OperationCounts counts = core::count_operations(program, bound);
  const std::lock_guard lock(mutex_);
  calibrate_if_due();

  std::vector<Share> shares;
  const auto assign = [&](std::size_t index, std::size_t first, std::size_t last) {
    const std::size_t lanes = backends_[index]->lanes(field_);
    planned_[index] += cost(index, counts, last - first);
    for (; first < last; first += lanes)
      shares.push_back({backends_[index].get(), first, std::min(lanes, last - first)});
  };
  const std::size_t fastest = cheapest(counts, kManyItems);
  const std::size_t rest = count % backends_[fastest]->lanes(field_);
  assign(fastest, 0, count - rest);
  assign(cheapest(counts, rest), count - rest, count);
  return shares;
}

std::size_t Planner::lanes() const {
  const std::lock_guard lock(mutex_);
  return backends_[cheapest({.multiplications = 1}, kManyItems)]->lanes(field_);
}

std::vector<std::string> Planner::used() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::size_t> order(backends_.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return planned_[a] > planned_[b]; });
  std::vector<std::string> names;
  for (const std::size_t index : order) {
    if (planned_[index] > 0) names.push_back(backends_[index]->description().name);
  }
  return names;
}

}  // namespace pairslice::host
