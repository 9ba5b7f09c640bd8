// Pippenger's method for many sums of multiples at once, and the test for the subgroup that its buckets
// allow.
#pragma once

#include <vector>

#include "host/algebra/sums.hpp"

namespace pairslice::host {

// A row holds `parts` integers k of `bits` bits, each in words of its own. Each stands for the odd multiplier
// 2k + 1 - 2^bits. So a window of c bits is an odd digit below 2^c in size, and no carry joins the windows.
struct OddScalars {
  OddScalars(std::size_t width_in_bits, std::size_t count, std::size_t parts_of_each = 1)
      : bits(width_in_bits), parts(parts_of_each), rows(parts * ((bits + 63) / 64), count) {}

  std::size_t bits;
  std::size_t parts;
  Table rows;
};

// A row of the points times a row of the scalars.
struct Multiple {
  RowIndex point;
  RowIndex scalar;
};

using Sum = std::vector<Multiple>;

// A window's width, and what it takes for all sums, in multiplications.
struct WindowChoice {
  unsigned bits = 0;
  double cost = 0;
};

// What is done with the buckets.
struct BucketUse {
  bool sums = true;
  bool test = false;
};

// The cheapest window for `sums` sums of `terms` terms in all.
WindowChoice choose_window(const Points& points, const OddScalars& scalars, std::size_t terms,
                           std::size_t sums, BucketUse use);

// For each sum, part and window, bucket b holds the points whose digit there is ±(2b + 1), with that sign.
class Buckets {
 public:
  Buckets(Runner& runner, const Points& points, const OddScalars& scalars,
          const std::vector<const Sum*>& sums, unsigned window);

  // A projective row for each part and sum, in that order.
  [[nodiscard]] Table sums() const;

  // Whether every bucket lies in the subgroup, with those of all sums added up. The cofactor is odd, so if a
  // point lies outside, then in each window at most one digit of its scalar lets that happen, whatever the
  // other terms are. Where that scalar is random and no other term's, the answer is wrong with probability
  // 2^-(bits parts).
  [[nodiscard]] bool lie_in_subgroup() const;

 private:
  [[nodiscard]] Table add(const View& p, const View& q) const { return runner_.run(group_.add, {p, q}); }

  Runner& runner_;
  const core::Group& group_;
  unsigned window_;
  std::size_t windows_;
  std::size_t sums_;
  std::size_t outputs_;     // parts times sums
  Table rows_;              // by bucket, window, part and sum
  std::vector<bool> used_;  // by bucket, window and part: whether any sum has a point there
};

}  // namespace pairslice::host
