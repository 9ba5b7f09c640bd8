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
constexpr double kStaging = 10;         // nanoseconds that the host takes to stage or fetch an element
constexpr double kLongestBatch = 1e9;   // a slow device does not stretch batches beyond this
constexpr double kCpuMemory = 4e9;      // older shares' times fade

// A measure that serves to rank the back ends of a job by how much they did.
double work_of(const core::OperationCounts& counts, std::size_t count) {
  return Rate{kMultiplyWork, 1, kTransferWork}.of(counts) * static_cast<double>(count);
}

}  // namespace

std::string going_on_without(const std::exception& error) {
  return fmt::format("{}; going on without it", error.what());
}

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
  devices_.push_back({device, &backlogs_.emplace_back()});
  has_devices_ = true;
}

double Planner::cost(const Backend& device, const core::OperationCounts& counts, std::size_t count) const {
  return device.typical_rate(curve_.field).of(counts) * static_cast<double>(count) /
         static_cast<double>(device.lanes(curve_.field));
}

// Items that find free lanes run beside those that are there. Others wait their turn.
double Planner::end_of(const Device& device, const core::OperationCounts& counts, std::size_t count) const {
  const Backend& backend = *device.backend;
  const std::size_t lanes = backend.lanes(curve_.field);
  const std::size_t together = device.backlog->items + count;
  const std::size_t last = (count - 1) % lanes + 1;
  const std::size_t least = backend.grain(curve_.field);
  return kDeviceLatency + kStaging * static_cast<double>(counts.transfers * last) +
         (together <= lanes
              ? cost(backend, counts, std::max(together, least))
              : device.backlog->nanoseconds + cost(backend, counts, count - last + std::max(last, least)));
}

// The next few items always go to whoever would have them done first, behind all that it has been given. So
// nobody gets items that another would finish sooner, and the last launch of a job ends everywhere at once.
std::vector<std::size_t> Planner::divide(const core::OperationCounts& counts, std::size_t count) const {
  std::vector<std::size_t> taken(1 + devices_.size());
  if (devices_.empty()) return {count};
  const std::size_t slice = cpu_ ? cpu_->lanes() : 0;
  // A narrow launch is done by the thread that asks for it, whatever the other threads have to do.
  const auto is_slower = [&](const Device& device) {
    return end_of(device, counts, 1) > cpu_->cost(counts, count);
  };
  if (cpu_ && std::ranges::all_of(devices_, is_slower)) taken[0] = std::exchange(count, 0);
  while (count != 0) {
    std::size_t taker = 0;
    std::size_t items = std::min(count, slice);
    double soonest = kNever;
    if (cpu_) {
      const std::size_t rounds = taken[0] / slice / options_.threads;
      soonest = cpu_slowdown() * (cpu_backlog_.nanoseconds / options_.threads +
                                  cpu_->cost(counts, rounds * slice) + cpu_->cost(counts, items));
    }
    for (std::size_t i = 1; i < taken.size(); ++i) {
      const Device& device = devices_[i - 1];
      const std::size_t lanes = device.backend->lanes(curve_.field);
      const std::size_t more =
          std::min({count, device.backend->grain(curve_.field), lanes - taken[i] % lanes});
      const double end = end_of(device, counts, taken[i] + more);
      if (end < soonest) std::tie(soonest, taker, items) = std::tuple{end, i, more};
    }
    taken[taker] += items;
    count -= items;
  }
  return taken;
}

std::vector<Share> Planner::plan_on_cpu(const core::Program& program, std::size_t bound, std::size_t count) {
  const core::OperationCounts counts = core::count_operations(program, bound);
  std::vector<Share> shares = cpu_ ? cpu_->plan(program, bound, count) : std::vector<Share>();
  double nanoseconds = 0;
  std::size_t counted = 0;
  for (Share& share : shares) {
    share.backlog = &cpu_backlog_;
    nanoseconds += share.nanoseconds;
    if (&share != &shares.back() && (&share + 1)->backend == share.backend) continue;
    const std::size_t end = share.first + share.count;
    cpu_work_.at(share.backend) += work_of(counts, end - std::exchange(counted, end));
  }
  cpu_backlog_.nanoseconds += nanoseconds;
  return shares;
}

std::vector<Share> Planner::plan(const core::Program& program, std::size_t count, std::size_t bound,
                                 bool with_devices) {
  const core::OperationCounts counts = core::count_operations(program, bound);
  if (!has_devices_ || !with_devices) return plan_on_cpu(program, bound, count);
  const std::lock_guard lock(mutex_);
  if (!fatal_.empty()) throw BackendError(fatal_);
  const std::vector<std::size_t> taken = divide(counts, count);

  std::vector<Share> shares = plan_on_cpu(program, bound, taken[0]);
  for (std::size_t first = taken[0], i = 1; const auto& [device, backlog] : devices_) {
    const std::size_t lanes = device->lanes(curve_.field);
    for (const std::size_t last = first + taken[i++]; first < last; first += shares.back().count) {
      const std::size_t items = std::min(lanes, last - first);
      shares.push_back({device.get(), first, items, cost(*device, counts, items), backlog});
      backlog->nanoseconds += shares.back().nanoseconds;
      backlog->items += items;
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
  share.backlog->nanoseconds -= share.nanoseconds;
  if (share.backlog != &cpu_backlog_) {
    share.backlog->items -= share.count;
    return;
  }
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
    options_.warn(going_on_without(error));
}

void Planner::enlist(const std::shared_ptr<Backend>& device) {
  if (device->lanes(curve_.field) == 0) return;
  try {
    device->start(curve_);
  } catch (const BackendError& error) {
    retire(*device, error);
    return;
  }
  admit(device);
}

void Planner::admit(const std::shared_ptr<Backend>& device) {
  const std::lock_guard lock(mutex_);
  if (find(device.get()) == devices_.end() && !retired_.contains(device->description().device))
    add_device(device);
}

double Planner::cpu_pace() const {
  return cpu_slowdown() * cpu_nanoseconds(curve_.pairing.miller_loop) / options_.threads;
}

bool Planner::devices_pay(std::size_t count) const {
  if (!cpu_ || !has_devices_) return !cpu_;
  const core::OperationCounts counts = core::count_operations(curve_.pairing.miller_loop);
  const double alone = cpu_pace() * static_cast<double>(count);
  const std::lock_guard lock(mutex_);
  // These are the items that each would do in the time that the gain allows.
  const double time = alone / kLeastGain;
  double items = time / cpu_pace();
  for (const auto& [device, backlog] : devices_) {
    if (kDeviceLatency + cost(*device, counts, device->grain(curve_.field)) <= time)
      items += (time - kDeviceLatency) / cost(*device, counts, 1);
  }
  return !fatal_.empty() || (count != 0 && items >= static_cast<double>(count));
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
    slices.emplace_back(kDeviceLatency + cost(*device.backend, counts, lanes), lanes);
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

bool Planner::spreads(const core::Program& program) const {
  return cpu_ && cpu_cost(program, 1) < 0.75 * cpu_launch(program, 0, 1);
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
