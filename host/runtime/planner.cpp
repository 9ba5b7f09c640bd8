#include "host/runtime/planner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace pairslice::host {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kDeviceLatency = 3e5;  // nanoseconds for a batch's copies, launch and wait
constexpr double kLongestBatch = 1e9;   // a slow device does not stretch batches beyond this
constexpr double kCpuMemory = 4e9;      // older shares' times fade

// A measure that serves to rank the back ends of a job by how much they did.
double work_of(const core::OperationCounts& counts, std::size_t count) {
  return Rate{kMultiplyWork, 1, kTransferWork}.of(counts) * static_cast<double>(count);
}

}  // namespace

Planner::Planner(const Backends& backends, const core::Curve& curve, const std::string& cache_directory,
                 PlannerOptions options)
    : curve_(curve), options_(std::move(options)) {
  Backends on_cpu;
  for (const auto& backend : backends) {
    if (backend->lanes(curve.field) == 0) continue;
    if (backend->description().is_cpu()) {
      on_cpu.push_back(backend);
      cpu_work_[backend.get()] = 0;
    } else {
      add_device(backend);
    }
  }
  if (!on_cpu.empty()) cpu_.emplace(std::move(on_cpu), curve, cache_directory);
  if (cpu_ || !devices_.empty()) return;
  const std::string why = backends.empty() ? "" : backends.front()->description().lacks;
  throw BackendError(
      fmt::format("the chosen back end lacks {}{}{}", curve.name, why.empty() ? "" : ": ", why));
}

void Planner::add_device(const std::shared_ptr<Backend>& device) {
  devices_.push_back({device, &backlogs_.emplace_back(0)});
  has_devices_ = true;
}

double Planner::cost(const Backend& device, const core::OperationCounts& counts, std::size_t count) const {
  const std::size_t lanes = device.lanes(curve_.field);
  const std::size_t grain = device.grain(curve_.field);
  const std::size_t rest = count % lanes;
  const std::size_t occupied = count - rest + std::min(lanes, (rest + grain - 1) / grain * grain);
  return kDeviceLatency + device.typical_rate(curve_.field).of(counts) * static_cast<double>(occupied) /
                              static_cast<double>(lanes);
}

// The next few items always go to whoever would have them done first, behind all that it has been given. So
// nobody gets items that another would finish sooner, and the last launch of a job ends everywhere at once.
std::vector<std::size_t> Planner::divide(const core::OperationCounts& counts, std::size_t count) const {
  std::vector<std::size_t> taken(1 + devices_.size());
  if (devices_.empty()) return {count};
  const std::size_t slice = cpu_ ? cpu_->lanes() : 0;
  while (count != 0) {
    std::size_t taker = 0;
    std::size_t items = std::min(count, slice);
    double soonest = kNever;
    if (cpu_) {
      const std::size_t rounds = taken[0] / slice / options_.threads;
      soonest = cpu_slowdown() * (cpu_backlog_ / options_.threads + cpu_->cost(counts, rounds * slice) +
                                  cpu_->cost(counts, items));
    }
    for (std::size_t i = 1; i < taken.size(); ++i) {
      const auto& [device, backlog] = devices_[i - 1];
      const std::size_t lanes = device->lanes(curve_.field);
      const std::size_t more = std::min({count, device->grain(curve_.field), lanes - taken[i] % lanes});
      const double end = *backlog + cost(*device, counts, taken[i] + more);
      if (end < soonest) std::tie(soonest, taker, items) = std::tuple{end, i, more};
    }
    taken[taker] += items;
    count -= items;
  }
  return taken;
}

std::vector<Share> Planner::plan_on_cpu(const core::OperationCounts& counts, std::size_t count) {
  std::vector<Share> shares = cpu_ ? cpu_->plan(counts, count) : std::vector<Share>();
  double nanoseconds = 0;
  std::size_t counted = 0;
  for (Share& share : shares) {
    share.backlog = &cpu_backlog_;
    nanoseconds += share.nanoseconds;
    if (&share != &shares.back() && (&share + 1)->backend == share.backend) continue;
    const std::size_t end = share.first + share.count;
    cpu_work_.at(share.backend) += work_of(counts, end - std::exchange(counted, end));
  }
  cpu_backlog_ += nanoseconds;
  return shares;
}

std::vector<Share> Planner::plan(const core::Program& program, std::size_t count, std::size_t bound) {
  const core::OperationCounts counts = core::count_operations(program, bound);
  if (!has_devices_) return plan_on_cpu(counts, count);
  const std::lock_guard lock(mutex_);
  if (!fatal_.empty()) throw BackendError(fatal_);
  const std::vector<std::size_t> taken = divide(counts, count);

  std::vector<Share> shares = plan_on_cpu(counts, taken[0]);
  for (std::size_t first = taken[0], i = 1; const auto& [device, backlog] : devices_) {
    const std::size_t lanes = device->lanes(curve_.field);
    for (const std::size_t last = first + taken[i++]; first < last; first += shares.back().count) {
      const std::size_t items = std::min(lanes, last - first);
      shares.push_back({device.get(), first, items, cost(*device, counts, items), backlog});
      *backlog += shares.back().nanoseconds;
      device_work_[device->description().name] += work_of(counts, items);
    }
  }
  return shares;
}

std::vector<Planner::Device>::iterator Planner::find(const Backend* backend) {
  return std::ranges::find_if(devices_,
                              [=](const Device& device) { return device.backend.get() == backend; });
}

// Two threads that come at once may overwrite each other's times, which costs the estimate one sample.
void Planner::finished(const Share& share, double nanoseconds) {
  *share.backlog -= share.nanoseconds;
  if (share.backlog != &cpu_backlog_) return;
  const double predicted = cpu_predicted_;
  const double taken = cpu_taken_;
  const double kept = std::min(1.0, kCpuMemory / taken);
  cpu_predicted_ = kept * predicted + share.nanoseconds;
  cpu_taken_ = kept * taken + nanoseconds;
}

void Planner::retire(const Backend& device, const BackendError& error) {
  const std::lock_guard lock(mutex_);
  if (const auto found = find(&device); found != devices_.end()) devices_.erase(found);
  if (fatal_.empty() && (!options_.falls_back || (!cpu_ && devices_.empty()))) fatal_ = error.what();
  has_devices_ = !devices_.empty() || !fatal_.empty();
  if (!fatal_.empty()) throw BackendError(fatal_);
  if (retired_.insert(device.description().device).second && options_.warn)
    options_.warn(fmt::format("{}; going on without it", error.what()));
}

void Planner::enlist(const std::shared_ptr<Backend>& device) {
  if (device->lanes(curve_.field) == 0) return;
  try {
    device->start(curve_);
  } catch (const BackendError& error) {
    retire(*device, error);
    return;
  }
  const std::lock_guard lock(mutex_);
  if (find(device.get()) == devices_.end()) add_device(device);
}

// While the slowest device runs one slice of Miller loops, the others get through several. A batch needs them
// all.
std::size_t Planner::lanes(bool with_devices) const {
  const std::size_t on_cpu = cpu_ ? cpu_->lanes() : 1;
  if (!with_devices || !has_devices_) return on_cpu;
  const std::lock_guard lock(mutex_);
  if (devices_.empty()) return on_cpu;
  const core::OperationCounts counts = core::count_operations(curve_.pairing.miller_loop);
  std::vector<std::pair<double, std::size_t>> slices;  // nanoseconds, items
  if (cpu_)
    slices.emplace_back(cpu_slowdown() * cpu_->cost(counts, cpu_->lanes()), cpu_->lanes() * options_.threads);
  for (const Device& device : devices_) {
    const std::size_t lanes = device.backend->lanes(curve_.field);
    slices.emplace_back(cost(*device.backend, counts, lanes), lanes);
  }
  const double span = std::min(std::ranges::max(slices).first, kLongestBatch);
  std::size_t total = 0;
  for (const auto& [time, items] : slices) total += std::max(std::lround(span / time), 1L) * items;
  return total;
}

Backends Planner::devices() const {
  const std::lock_guard lock(mutex_);
  Backends backends;
  for (const Device& device : devices_) backends.push_back(device.backend);
  return backends;
}

bool Planner::has_retired(const Backend& backend) const {
  const std::lock_guard lock(mutex_);
  return retired_.contains(backend.description().device);
}

double Planner::cpu_nanoseconds(const core::Program& program, std::size_t bound) const {
  if (!cpu_) return kNever;
  const std::size_t count = lanes();
  return cpu_launch(program, bound, count) / static_cast<double>(count);
}

double Planner::cpu_launch(const core::Program& program, std::size_t bound, std::size_t count) const {
  return cpu_.value().cost(core::count_operations(program, bound), count);
}

std::vector<std::string> Planner::used() const {
  const std::lock_guard lock(mutex_);
  std::map<std::string, double> all = device_work_;
  for (const auto& [backend, work] : cpu_work_) {
    if (work != 0) all[backend->description().name] += work;
  }
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const auto& [name, work] : all) names.push_back(name);
  std::ranges::sort(names, std::greater(), [&](const std::string& name) { return all.at(name); });
  return names;
}

}  // namespace pairslice::host
