#include "host/waker.hpp"

#include <utility>

namespace pairslice::host {
namespace {

constexpr double kLargeJobNanoseconds = 2e9;

}  // namespace

void enlist_all(Planner& planner, const Backends& devices) {
  std::vector<std::future<void>> starts;
  for (const auto& device : devices)
    starts.push_back(std::async(std::launch::async, [&] { planner.enlist(device); }));
  for (std::future<void>& start : starts) start.get();
}

Waker::Waker(Planner& planner, DeviceSearch search, double item_nanoseconds)
    : planner_(planner), search_(std::move(search)) {
  if (search_) items_to_wake_ = 1 + static_cast<std::size_t>(kLargeJobNanoseconds / item_nanoseconds);
}

void Waker::count(std::size_t items) {
  if (items_to_wake_ == 0 || items < items_to_wake_) return;
  items_to_wake_ = 0;
  searching_ = std::async(std::launch::async, [this] {
    const Backends devices = search_();
    if (ended_) return devices.empty();
    enlist_all(planner_, devices);
    return true;
  });
}

bool Waker::finish() {
  ended_ = true;
  return searching_.valid() && searching_.get();
}

}  // namespace pairslice::host
