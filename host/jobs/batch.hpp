// One batch of a job, and the steps that several operations share.
#pragma once

#include <vector>

#include "host/jobs/task.hpp"

namespace pairslice::host {

struct Batch {
  const Task& task;
  Runner& runner;
  std::vector<Record> records;
  std::vector<Result> results;  // malformed until an operation says otherwise

  // Affine points, one for each message.
  [[nodiscard]] Table hash(const core::Group& group, const std::vector<core::ByteView>& messages,
                           std::string_view tag) const;
  // Affine multiples of affine points.
  [[nodiscard]] Table multiply(const core::Group& group, const View& points, const Table& digits,
                               std::size_t count) const;
  // GT rows.
  [[nodiscard]] Table pair(const View& p, const View& q) const;
};

// An empty table of digits for Group::scale.
inline Table digit_table(const core::Curve& curve) { return Table(curve.g1.scale.input_words.at(1)); }

}  // namespace pairslice::host
