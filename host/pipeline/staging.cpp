#include "host/pipeline/staging.hpp"

#include <algorithm>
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
  for (const std::optional<std::string>& text : record.origin.kept) bytes += text ? text->size() : 0;
  if (record.aggregate && record.aggregate->indices)
    bytes += std::span(*record.aggregate->indices).size_bytes();
  return bytes;
}

}  // namespace

void Parcel::add(Record record, std::size_t items) {
  const std::size_t bytes = footprint(record);
  entries_.push_back({std::move(record), items, bytes});
  items_ += items;
  bytes_ += bytes;
}

void Parcel::move_first_to(Parcel& other) {
  const Entry& entry = other.entries_.emplace_back(std::move(entries_[taken_++]));
  items_ -= entry.items;
  bytes_ -= entry.bytes;
  other.items_ += entry.items;
  other.bytes_ += entry.bytes;
}

std::vector<Record> unpack(std::vector<Parcel> parcels) {
  std::size_t count = 0;
  for (const Parcel& parcel : parcels) count += parcel.size();
  std::vector<Record> records;
  records.reserve(count);
  for (Parcel& parcel : parcels) {
    for (Parcel::Entry& entry : std::span(parcel.entries_).subspan(parcel.taken_))
      records.push_back(std::move(entry.record));
    parcel = {};
  }
  return records;
}

void Staging::push(Parcel parcel) {
  if (parcel.size() == 0) return;
  items_ += parcel.items_;
  bytes_ += parcel.bytes_;
  waiting_.push_back(std::move(parcel));
}

void Staging::push(Record record, std::size_t items) {
  constexpr std::size_t kParcelRecords = 64;
  if (waiting_.empty() || waiting_.back().entries_.size() >= kParcelRecords)
    waiting_.emplace_back().reserve(kParcelRecords);
  Parcel& last = waiting_.back();
  last.add(std::move(record), items);
  items_ += items;
  bytes_ += last.entries_.back().bytes;
}

bool Staging::holds(const BatchShape& shape, std::size_t batches) const {
  return items_ >= batches * shape.items || bytes_ >= batches * shape.bytes;
}

bool Staging::has_room(const BatchShape& shape) const {
  return !holds(shape, 2) || (items_ < shape.read_ahead && bytes_ < 2 * shape.bytes);
}

std::vector<Parcel> Staging::take(const BatchShape& shape) {
  std::vector<Parcel> batch;
  std::size_t items = 0;
  std::size_t bytes = 0;
  bool splitting = false;  // The last parcel of the batch is the front part of the first that waits.
  for (std::size_t limit = shape.items; !waiting_.empty() && bytes < shape.bytes;) {
    Parcel& next = waiting_.front();
    if (items + next.items_ <= limit && bytes + next.bytes_ <= shape.bytes) {
      items += next.items_;
      bytes += next.bytes_;
      batch.push_back(std::exchange(next, {}));
    } else {
      const Parcel::Entry& entry = next.entries_[next.taken_];
      if (items + entry.items > limit) {
        // Stop if few lanes would stay idle. Otherwise take the long record too, and fill up its last slice.
        if (limit - items <= limit / 16) break;
        limit = (items + entry.items + shape.lanes - 1) / shape.lanes * shape.lanes;
      }
      items += entry.items;
      bytes += entry.bytes;
      if (!std::exchange(splitting, true)) batch.emplace_back().reserve(std::min(next.size(), shape.items));
      next.move_first_to(batch.back());
    }
    if (next.size() != 0) continue;
    waiting_.pop_front();
    splitting = false;
  }
  items_ -= items;
  bytes_ -= bytes;
  return batch;
}

}  // namespace pairslice::host
