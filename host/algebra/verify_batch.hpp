// Decides many claims at once, each of which says that a product of pairings is 1.
#pragma once

#include <span>
#include <vector>

#include "host/algebra/weights.hpp"

namespace pairslice::host {

// A false claim passes one weighted check with probability at most 2^-68, and meets at most this many. Eight
// more chances of that size are left for the tests of its batch's points.
inline constexpr std::size_t kMostWeightedChecks = 8;

// Claims, numbered from 0. Every point that enters a weighted value must lie in its subgroup of prime order.
class BatchEquation {
 public:
  // The positions from `first` up to `last` in the order that weigh() returns.
  struct Range {
    std::size_t first;
    std::size_t last;
  };

  virtual ~BatchEquation() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  // Ranges start at multiples of this many claims, and all but the last end at one. So an equation may
  // compute a Miller value for each such leaf once, and use it in every range. It is asked after weigh().
  [[nodiscard]] virtual std::size_t leaf_claims() const = 0;
  // Whether a range costs so much, however short it is, that any batch should first be tried whole.
  [[nodiscard]] virtual bool has_dear_ranges() const { return false; }
  // The Miller value of each of these claims' products.
  [[nodiscard]] virtual Table exact_values(std::span<const std::size_t> claims) const = 0;

  // Takes a weight for each claim, and returns all claims in an order that puts those together whose terms
  // can be summed. The order must not depend on the weights. This is called at most once.
  virtual std::vector<std::size_t> weigh(OddScalars weights) = 0;
  // For each range, the Miller value of its claims' products, each raised to its weight and all multiplied.
  [[nodiscard]] virtual Table weighted_values(const std::vector<Range>& ranges) = 0;
};

// Whether each claim holds. "No" is certain. A false claim gets "yes" with probability at most 2^-64, and
// never under `exact`, which uses no randomness.
std::vector<bool> verify_batch(Runner& runner, const core::Pairing& pairing, BatchEquation& equation,
                               bool exact);

}  // namespace pairslice::host
