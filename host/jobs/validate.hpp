// Decodes and checks every field of a batch. No operation sees a record that did not pass through here.
#pragma once

#include <vector>

#include "host/jobs/batch.hpp"

namespace pairslice::host {

// Where a field went. A message stays in its record.
struct Decoded {
  RowIndex row = 0;
  bool infinity = false;
};

struct Accepted {
  std::size_t index;            // in the batch
  std::vector<Decoded> fields;  // as in Record::fields
};

struct Validated {
  const core::Curve& curve;
  std::vector<Table> points;  // affine: for g1, then for g2 unless that is the same group
  Table digits;               // of secrets
  std::vector<Accepted> records;

  [[nodiscard]] const Table& g1() const { return points.front(); }
  [[nodiscard]] const Table& g2() const { return points.back(); }
  Table& in(const core::Group& group) { return &group == &curve.g1 ? points.front() : points.back(); }
};

// Gives each malformed record its result, naming its first bad field, and returns the others.
Validated validate(Batch& batch);

// One field of each record: its rows, or the messages themselves.
RowIndices rows_of(const std::vector<Accepted>& records, std::size_t field);
std::vector<core::ByteView> bytes_of(const Batch& batch, const std::vector<Accepted>& records,
                                     std::size_t field);

}  // namespace pairslice::host
