#include "host/algebra/membership.hpp"

#include <algorithm>

namespace pairslice::host {

RowIndices Membership::untested_among(const RowIndices& rows) const {
  RowIndices untested;
  std::vector<bool> taken(states_.size());
  for (const RowIndex row : rows) {
    if (row >= states_.size() || states_[row] != State::kUntested || taken[row]) continue;
    taken[row] = true;
    untested.push_back(row);
  }
  return untested;
}

double Membership::cost_alone(std::size_t count) const {
  return static_cast<double>(count * core::count_operations(points_.group.in_subgroup).multiplications);
}

void Membership::conclude(const RowIndices& rows, bool passed) {
  const Table verdicts =
      passed ? Table(1) : runner_.run(points_.group.in_subgroup, {points_.rows.gather(rows)});
  for (std::size_t i = 0; i < rows.size(); ++i)
    states_[rows[i]] = passed || core::is_member(verdicts[i]) ? State::kMember : State::kOutside;
}

void Membership::test(const RowIndices& rows) {
  const RowIndices untested = untested_among(rows);
  if (untested.empty()) return;
  if (!prefers_buckets(runner_, untested.size())) return conclude(untested, false);
  const OddScalars weights = random_weights(untested.size());
  const WindowChoice window =
      choose_window(points_, weights, untested.size(), 1, {.sums = false, .test = true});
  if (window.cost >= cost_alone(untested.size())) return conclude(untested, false);
  Sum all;
  for (const RowIndex row : untested) all.push_back({row, static_cast<RowIndex>(all.size())});
  conclude(untested, Buckets(runner_, points_, weights, {&all}, window.bits).lie_in_subgroup());
}

std::optional<Table> Membership::test_and_sum(const OddScalars& weights, const std::vector<Sum>& sums,
                                              bool affine) {
  const Points points{points_.group, points_.rows, affine};
  RowIndices rows;
  std::vector<const Sum*> all;
  for (const Sum& sum : sums) {
    all.push_back(&sum);
    for (const Multiple& term : sum) rows.push_back(term.point);
  }
  const auto has_outside = [&] {
    return std::ranges::any_of(rows, [&](RowIndex row) { return is_outside(row); });
  };

  // With shorter sums, multiplying each point would be faster than buckets.
  constexpr std::size_t kShortestSum = 16;
  const RowIndices untested = untested_among(rows);
  if (!untested.empty() && prefers_buckets(runner_, rows.size()) &&
      rows.size() >= kShortestSum * sums.size()) {
    const WindowChoice both = choose_window(points, weights, rows.size(), sums.size(), {.test = true});
    if (both.cost <
        choose_window(points, weights, rows.size(), sums.size(), {}).cost + cost_alone(untested.size())) {
      const Buckets buckets(runner_, points, weights, all, both.bits);
      conclude(untested, buckets.lie_in_subgroup());
      if (has_outside()) return std::nullopt;
      return join_parts(runner_, points.group, weights, buckets.sums());
    }
  }
  test(untested);
  if (has_outside()) return std::nullopt;
  return weighted_sums(runner_, points, weights, sums);
}

}  // namespace pairslice::host
