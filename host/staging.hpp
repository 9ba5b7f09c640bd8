// The bounded queue between the reader and the workers, where records become batches.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <vector>

#include "pairslice/records.hpp"

namespace pairslice::host {

struct BatchShape {
  std::size_t items = 1;  // in a full batch
  std::size_t lanes = 1;  // a longer batch should be a multiple of this
  // A batch is also full at this size, which bounds memory for long messages and for records that need no
  // lane.
  std::size_t bytes = std::size_t{8} << 20;
  // This many items may wait, if that is more than two batches and they fit two's bytes.
  std::size_t read_ahead = 0;
};

class Staging {
 public:
  // A batch that is not full leaves once it has waited for `linger`.
  Staging(BatchShape shape, std::chrono::milliseconds linger) : shape_(shape), linger_(linger) {}

  // `items` is the number of lanes that the record needs. Waits for room, and returns false once closed.
  bool push(Record record, std::size_t items);
  // No more records come. Those waiting can still be taken.
  void close();
  void reshape(BatchShape shape);

  // Waits for the next batch. It is empty only at the end.
  std::vector<Record> take();

 private:
  struct Entry {
    Record record;
    std::size_t items;
    std::size_t bytes;
  };

  [[nodiscard]] bool holds(std::size_t batches) const;

  BatchShape shape_;
  std::chrono::milliseconds linger_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::condition_variable ready_;
  std::deque<Entry> waiting_;
  std::size_t items_ = 0;
  std::size_t bytes_ = 0;
  bool closed_ = false;
};

}  // namespace pairslice::host
