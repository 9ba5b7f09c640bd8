// Decodes and checks every field of a batch. No job sees a record that did not pass through here.
#pragma once

#include <functional>
#include <vector>

#include "host/algebra/membership.hpp"
#include "host/jobs/common/curve_task.hpp"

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
  const Batch& batch;
  std::vector<Table> points;  // affine: for g1, then for g2 unless that is the same group
  Table digits;               // of secrets
  std::vector<Accepted> records;
  std::vector<Membership> members;  // of `points`

  [[nodiscard]] const Table& g1() const { return points.front(); }
  [[nodiscard]] const Table& g2() const { return points.back(); }
  Table& in(const core::Group& group) {
    return &group == &batch.task.curve.g1 ? points.front() : points.back();
  }
  Membership& members_of(const core::Group& group) {
    return &group == &batch.task.curve.g1 ? members.front() : members.back();
  }

  // The column of one field, by its name: each record's row, or its bytes.
  [[nodiscard]] RowIndices rows(std::string_view field) const;
  [[nodiscard]] std::vector<core::ByteView> bytes(std::string_view field) const;
};

// Gives each malformed record its result, naming its first bad field, and returns the others.
Validated validate(Batch& batch);

// The same for a job whose work can test many points for the subgroup at once. Unless the job is exact,
// `judge` may get records whose points Validated::members has not tested. Afterwards all that are left are
// tested, and each record with a point outside becomes malformed, whatever `judge` made of it. It must leave
// Validated::records as they are. With `only`, the other group's points are tested at once.
void validate_lazily(Batch& batch, const std::function<void(Validated&)>& judge,
                     const core::Group* only = nullptr);

}  // namespace pairslice::host
