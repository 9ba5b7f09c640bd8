#include "host/pipeline/task_workload.hpp"

namespace pairslice::host {
namespace {

constexpr std::chrono::milliseconds kLinger{40};

// The items that fit the memory limit of 128 MiB and 64 MiB a thread, beside the program and its queues.
std::size_t affordable_items(std::size_t threads) {
  constexpr std::size_t kItemBytes = 7 << 10;  // at the peak of `verify`, which needs the most
  return ((64 + 56 * threads) << 20) / kItemBytes;
}

}  // namespace

// With devices, every batch is spread over all of them. Much of the host's part in a batch is one thread's,
// so there are more batches where there are more threads.
unsigned TaskWorkload::device_batches() const {
  return std::clamp(static_cast<unsigned>(threads_ / 2), 4U, kMostDeviceBatches);
}

// Unless the devices pay on the batches that there would be, the job is paced as if there were none.
Pacing TaskWorkload::pacing(std::optional<std::size_t> left) const {
  if (one_by_one_) return {.in_flight = 4};
  if (planner_.has_devices()) {
    constexpr std::size_t kRecordBytes = 2 << 10;
    const unsigned batches = device_batches();
    const std::size_t lanes = planner_.lanes(true);
    BatchShape shape{.items = std::min(task_.batch_items(lanes), affordable_items(threads_) / batches)};
    shape.lanes = std::min(lanes, shape.items);
    shape.bytes = std::max(shape.bytes, shape.items * kRecordBytes);
    // The end of a long job keeps its pacing, since earlier batches may still wait for the devices.
    const bool is_short = left && next_stream_ == 0;
    if (planner_.devices_pay(is_short ? std::min(shape.items, *left) : shape.items))
      return {shape, kLinger, batches, batches, batches};
  }
  const std::size_t lanes = planner_.lanes();
  return {{.items = task_.batch_items(lanes),
           .lanes = lanes,
           .bytes = task_.batch_bytes(),
           .read_ahead = watch_.items_to_wake()},
          kLinger,
          threads_,
          2 * threads_ + 2};
}

std::vector<Result> TaskWorkload::process(std::vector<Record> records) {
  std::size_t count = 0;
  if (planner_.has_devices()) {
    for (const Record& record : records) count += items(record);
  }
  Runner runner = runner_.for_batch(planner_.devices_pay(count)
                                        ? std::optional(DeviceUse{next_stream_++, device_batches()})
                                        : std::nullopt);
  return task_.process(runner, std::move(records));
}

}  // namespace pairslice::host
