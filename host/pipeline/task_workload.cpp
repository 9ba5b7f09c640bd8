#include "host/pipeline/task_workload.hpp"

namespace pairslice::host {
namespace {

constexpr std::chrono::milliseconds kLinger{40};

// With devices, every batch is spread over all of them. Two keep the streams full, while a third is prepared
// and a fourth is written.
constexpr unsigned kDeviceBatches = 4;

// The items that fit the memory limit of 128 MiB and 64 MiB a thread, beside the program and its queues.
std::size_t affordable_items(std::size_t threads) {
  constexpr std::size_t kItemBytes = 7 << 10;  // at the peak of `verify`, which needs the most
  return ((64 + 56 * threads) << 20) / kItemBytes;
}

}  // namespace

Pacing TaskWorkload::pacing() const {
  if (one_by_one_) return {.in_flight = 4};
  const bool devices = planner_.has_devices();
  const std::size_t lanes = planner_.lanes(devices);
  BatchShape shape{.items = task_.batch_items(lanes), .lanes = lanes, .read_ahead = waker_.items_to_wake()};
  if (!devices) return {shape, kLinger, threads_, 2 * threads_ + 2};
  constexpr std::size_t kRecordBytes = 2 << 10;
  shape.items = std::min(shape.items, affordable_items(threads_) / kDeviceBatches);
  shape.lanes = std::min(lanes, shape.items);
  shape.bytes = std::max(shape.bytes, shape.items * kRecordBytes);
  return {shape, kLinger, kDeviceBatches, kDeviceBatches, kDeviceBatches};
}

}  // namespace pairslice::host
