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

  // What Group::hash leaves, and the affine points of the subgroup: one for each message.
  [[nodiscard]] Table map(const core::Group& group, const std::vector<core::ByteView>& messages,
                          std::string_view tag) const;
  [[nodiscard]] Table hash(const core::Group& group, const std::vector<core::ByteView>& messages,
                           std::string_view tag) const;
  // What the scheme hashes for a message under an affine key.
  [[nodiscard]] Bytes signed_bytes(core::ConstRow key, Bytes message) const;
  // Affine, from `count` digits of each secret.
  [[nodiscard]] Table public_keys(const Table& digits, std::size_t count) const;
  [[nodiscard]] Table sign(const Table& keys, std::vector<Bytes> messages, const Table& digits,
                           std::size_t count) const;
  // Affine multiples of affine points.
  [[nodiscard]] Table multiply(const core::Group& group, const View& points, const Table& digits,
                               std::size_t count) const;
  // GT rows.
  [[nodiscard]] Table pair(const View& p, const View& q) const;
  // Cuts the pairs (g1[p[i]], g2[q[i]]) into runs of the given non-zero sizes, and gives each run's Miller
  // value.
  [[nodiscard]] Table miller_products(const Table& g1, const RowIndices& p, const Table& g2,
                                      const RowIndices& q, std::vector<std::size_t> sizes) const;
  // Whether each comes to 1 in GT.
  [[nodiscard]] std::vector<bool> are_one(const Table& miller_values) const;
};

// An empty table of digits for Group::scale.
inline Table digit_table(const core::Curve& curve) { return Table(curve.g1.scale.input_words.at(1)); }

}  // namespace pairslice::host
