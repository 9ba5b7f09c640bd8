#include "host/runtime/waker.hpp"

#include <algorithm>
#include <utility>

namespace pairslice::host {
namespace {

constexpr double kWorkToWake = 2e9;  // nanoseconds

}  // namespace

void enlist_all(Planner& planner, const Backends& devices) {
  std::vector<std::future<void>> starts;
  for (const auto& device : devices)
    starts.push_back(std::async(std::launch::async, [&] { planner.enlist(device); }));
  for (std::future<void>& start : starts) start.get();
}

Waker::Waker(Planner& planner, DeviceSearch search, double item_nanoseconds, double& work)
    : planner_(planner), search_(std::move(search)), item_nanoseconds_(item_nanoseconds), work_(work) {
  if (search_)
    items_to_wake_ = 1 + static_cast<std::size_t>(std::max(kWorkToWake - work, 0.0) / item_nanoseconds);
}

void Waker::count(std::size_t items) {
  if (items_to_wake_ == 0 || (work_ += item_nanoseconds_ * static_cast<double>(items)) < kWorkToWake) return;
  items_to_wake_ = 0;
  searching_ = std::async(std::launch::async, [this] {
    Backends devices = search_();
    if (!ended_) enlist_all(planner_, devices);
    return devices;
  });
}

std::optional<Backends> Waker::finish() {
  ended_ = true;
  return searching_.valid() ? std::optional(searching_.get()) : std::nullopt;
}

}  // namespace pairslice::host
