#include "host/runtime/waker.hpp"

#include <algorithm>
#include <utility>

namespace pairslice::host {
namespace {

constexpr double kWorkToWake = 2e9;  // nanoseconds

template <class Work>
void side_by_side(const Backends& devices, const Work& work) {
  std::vector<std::future<void>> outcomes;
  for (const auto& device : devices)
    outcomes.push_back(std::async(std::launch::async, [&] { work(device); }));
  for (std::future<void>& outcome : outcomes) outcome.get();
}

}  // namespace

void enlist_all(Planner& planner, const Backends& devices) {
  side_by_side(devices, [&](const auto& device) { planner.enlist(device); });
}

Waker::Watch::Watch(Waker& waker, Planner& planner, const core::Curve& curve, DeviceSearch search,
                    double item_nanoseconds, Warn warn)
    : waker_(waker),
      planner_(planner),
      curve_(curve),
      search_(std::move(search)),
      item_nanoseconds_(item_nanoseconds),
      warn_(std::move(warn)) {
  if (!search_) return;
  const std::lock_guard lock(waker.mutex_);
  progress_ = &waker.curves_[&curve];
  if (!progress_->waking.valid())
    items_to_wake_ = 1 + static_cast<std::size_t>((kWorkToWake - progress_->work) / item_nanoseconds);
  waker.watches_.push_back(this);
  try {
    waker.deliver();
  } catch (...) {
    waker.watches_.pop_back();
    throw;
  }
}

// Later jobs leave out the devices that failed in this one.
Waker::Watch::~Watch() {
  if (!search_) return;
  const std::lock_guard lock(waker_.mutex_);
  std::erase(waker_.watches_, this);
  for (const auto& device : progress_->ready) {
    if (planner_.has_retired(*device)) waker_.failed_.insert(device.get());
  }
}

void Waker::Watch::count(std::size_t items) {
  if (items_to_wake_ == 0) return;
  const std::lock_guard lock(waker_.mutex_);
  if ((progress_->work += item_nanoseconds_ * static_cast<double>(items)) < kWorkToWake) return;
  items_to_wake_ = 0;
  if (progress_->waking.valid()) return;
  const double slowest_pace = planner_.cpu_pace() / (kLeastGain - 1);
  progress_->waking =
      std::async(std::launch::async, &Waker::wake, &waker_, std::cref(curve_), search_, slowest_pace);
}

Waker::~Waker() {
  ended_ = true;
  for (const auto& [curve, progress] : curves_) {
    if (progress.waking.valid()) progress.waking.wait();
  }
}

void Waker::warn(const std::string& message) {
  const std::lock_guard lock(mutex_);
  warnings_.push_back(message);
  deliver();
}

bool Waker::has_woken() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(curves_, [](const auto& entry) { return entry.second.waking.valid(); });
}

void Waker::deliver() {
  for (Watch* const watch : watches_) {
    for (const std::string& message : std::exchange(warnings_, {})) {
      if (watch->warn_) watch->warn_(message);
    }
    for (const auto& device : watch->progress_->ready) {
      if (!failed_.contains(device.get())) watch->planner_.admit(device);
    }
  }
}

// The devices together must reach `slowest_pace`, in nanoseconds for a Miller loop, and so each must do its
// part. A slower one is spared its self-test, which takes the CPU's time too.
void Waker::wake(const core::Curve& curve, const DeviceSearch& search, double slowest_pace) {
  Backends devices;
  {
    const std::lock_guard once(searching_);
    if (!found_) found_ = search();
    devices = *found_;
  }
  std::erase_if(devices, [&](const auto& device) {
    const std::lock_guard lock(mutex_);
    return failed_.contains(device.get()) || device->lanes(curve.field) == 0;
  });
  side_by_side(devices, [&](const auto& device) {
    start(curve, device, slowest_pace * static_cast<double>(devices.size()));
  });
}

void Waker::start(const core::Curve& curve, const std::shared_ptr<Backend>& device, double slowest_pace) {
  try {
    if (ended_) return;
    device->measure(curve);
    const double slice =
        device->typical_rate(curve.field).of(core::count_operations(curve.pairing.miller_loop));
    if (ended_ || slice > slowest_pace * static_cast<double>(device->lanes(curve.field))) return;
    device->start(curve);
    const std::lock_guard lock(mutex_);
    curves_.at(&curve).ready.push_back(device);
    deliver();
  } catch (const std::exception& error) {
    std::unique_lock lock(mutex_);
    const bool first = failed_.insert(device.get()).second;
    lock.unlock();
    if (first) warn(going_on_without(error));
  }
}

}  // namespace pairslice::host
