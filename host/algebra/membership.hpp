// Which points of a table lie in their subgroup, where many are tested together.
#pragma once

#include <optional>
#include <vector>

#include "host/algebra/weights.hpp"

namespace pairslice::host {

// A point is found outside only by a test of its own, so that answer is certain. One call that tests points
// together takes an outside one for a member with probability at most 2^-68.
class Membership {
 public:
  // The first `untested` rows are finite affine points of the curve, or are never asked about. All later
  // rows, even those that are appended afterwards, are members.
  Membership(Runner& runner, const core::Group& group, const Table& points, std::size_t untested = 0)
      : runner_(runner), points_{group, points, true}, states_(untested, State::kUntested) {}

  [[nodiscard]] const Table& rows() const { return points_.rows; }
  [[nodiscard]] bool is_member(RowIndex row) const {
    return row >= states_.size() || states_[row] == State::kMember;
  }
  [[nodiscard]] bool is_outside(RowIndex row) const {
    return row < states_.size() && states_[row] == State::kOutside;
  }

  // Settles each of these rows, which may repeat.
  void test(const RowIndices& rows);
  // The same, with a test of its own for each.
  void test_each(const RowIndices& rows) { conclude(untested_among(rows), false); }
  // For rows that some other exact test has passed.
  void admit(const RowIndices& rows) { conclude(untested_among(rows), true); }

  // Settles every point of the sums, and gives the weighted sums unless one of those lies outside. The sums'
  // own buckets serve for the test where they can. No two untested terms may have the same weight.
  std::optional<Table> test_and_sum(const OddScalars& weights, const std::vector<Sum>& sums, bool affine);

 private:
  enum class State : std::uint8_t { kUntested, kMember, kOutside };

  [[nodiscard]] RowIndices untested_among(const RowIndices& rows) const;
  [[nodiscard]] double cost_alone(std::size_t count) const;
  // Settles the rows, given whether a test of them all has passed.
  void conclude(const RowIndices& rows, bool passed);

  Runner& runner_;
  Points points_;
  std::vector<State> states_;
};

}  // namespace pairslice::host
