#include "host/staging.hpp"

#include <span>
#include <utility>

namespace pairslice::host {
namespace {

std::size_t footprint(const Record& record) {
  constexpr std::size_t kRecordOverhead = 1024;  // the record, its result, and a fault's text
  constexpr std::size_t kFieldOverhead = 64;
  std::size_t bytes =
      kRecordOverhead + record.origin.file.size() + (record.origin.id ? record.origin.id->size() : 0);
  for (const Bytes& field : record.fields) bytes += kFieldOverhead + field.size();
  if (record.aggregate && record.aggregate->indices)
    bytes += std::span(*record.aggregate->indices).size_bytes();
  return bytes;
}

}  // namespace

bool Staging::holds(std::size_t batches) const {
  return items_ >= batches * shape_.items || bytes_ >= batches * shape_.bytes;
}

bool Staging::push(Record record, std::size_t items) {
  const std::size_t bytes = footprint(record);
  std::unique_lock lock(mutex_);
  room_.wait(lock, [&] {
    return closed_ || !holds(2) || (items_ < shape_.read_ahead && bytes_ < 2 * shape_.bytes);
  });
  if (closed_) return false;
  waiting_.push_back({std::move(record), items, bytes});
  items_ += items;
  bytes_ += bytes;
  if (waiting_.size() == 1 || holds(1)) ready_.notify_one();
  return true;
}

void Staging::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  room_.notify_all();
  ready_.notify_all();
}

void Staging::reshape(BatchShape shape) {
  const std::lock_guard lock(mutex_);
  shape_ = shape;
  room_.notify_all();
}

std::vector<Record> Staging::take() {
  std::unique_lock lock(mutex_);
  ready_.wait(lock, [&] { return closed_ || !waiting_.empty(); });
  ready_.wait_for(lock, linger_, [&] { return closed_ || holds(1); });

  std::vector<Record> batch;
  std::size_t items = 0;
  std::size_t bytes = 0;
  for (std::size_t limit = shape_.items; !waiting_.empty() && bytes < shape_.bytes; waiting_.pop_front()) {
    Entry& entry = waiting_.front();
    if (items + entry.items > limit) {
      // Stop if few lanes would stay idle. Otherwise take the long record too, and fill up its last slice.
      if (limit - items <= limit / 16) break;
      limit = (items + entry.items + shape_.lanes - 1) / shape_.lanes * shape_.lanes;
    }
    items += entry.items;
    bytes += entry.bytes;
    batch.push_back(std::move(entry.record));
  }
  items_ -= items;
  bytes_ -= bytes;
  room_.notify_one();
  return batch;
}

}  // namespace pairslice::host
