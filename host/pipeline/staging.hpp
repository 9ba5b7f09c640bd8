// Regroups parsed records into batches that fill the lanes, whatever chunks and files they came from.
#pragma once

#include <deque>
#include <vector>

#include "pairslice/records.hpp"

namespace pairslice::host {

struct BatchShape {
  std::size_t items = 1;  // in a full batch
  std::size_t lanes = 1;  // A longer batch should be a multiple of this.
  // A batch is also full at this size, which bounds memory for long messages and for records that need no
  // lane.
  std::size_t bytes = std::size_t{8} << 20;
  // This many items may wait, if that is more than two batches and they fit two's bytes.
  std::size_t read_ahead = 0;
};

// Consecutive records with their totals, so that most pass through staging without being looked at.
class Parcel {
 public:
  void reserve(std::size_t records) { entries_.reserve(records); }
  // `items` is the number of lanes that the record needs.
  void add(Record record, std::size_t items);

  [[nodiscard]] std::size_t size() const { return entries_.size() - taken_; }
  [[nodiscard]] std::size_t items() const { return items_; }

 private:
  friend class Staging;
  friend std::vector<Record> unpack(std::vector<Parcel> parcels);

  struct Entry {
    Record record;
    std::size_t items;
    std::size_t bytes;
  };

  void move_first_to(Parcel& other);

  std::vector<Entry> entries_;
  std::size_t taken_ = 0;  // from the front
  std::size_t items_ = 0;
  std::size_t bytes_ = 0;
};

std::vector<Record> unpack(std::vector<Parcel> parcels);

// Its owner does any locking.
class Staging {
 public:
  void push(Parcel parcel);
  void push(Record record, std::size_t items);

  [[nodiscard]] bool empty() const { return waiting_.empty(); }
  [[nodiscard]] std::size_t items() const { return items_; }
  [[nodiscard]] bool holds_batch(const BatchShape& shape) const { return holds(shape, 1); }
  [[nodiscard]] bool has_room(const BatchShape& shape) const;

  // The next batch, or as much of one as there is.
  std::vector<Parcel> take(const BatchShape& shape);

 private:
  [[nodiscard]] bool holds(const BatchShape& shape, std::size_t batches) const;

  std::deque<Parcel> waiting_;
  std::size_t items_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace pairslice::host
