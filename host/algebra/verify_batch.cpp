// The small exponents test of Bellare, Garay and Rabin, "Fast batch verification for modular exponentiation
// and digital signatures". A false claim's product has prime order r in GT, and the weights differ modulo r.
// So whatever the other weights are, at most one value of its own lets a range pass. The way in which ranges
// are split is fixed before the weights are drawn, so the chances of the ranges that hold it add up.
#include "host/algebra/verify_batch.hpp"

#include <algorithm>

#include "host/algebra/pairings.hpp"
#include "host/util/indices.hpp"

namespace pairslice::host {
namespace {

using Range = BatchEquation::Range;

constexpr std::size_t kShortestFirstRange = 16;
// A small batch is tried whole, if idle lanes cost nothing. Its sums are then long enough for buckets.
constexpr std::size_t kLongestOnlyRange = 128;
// A device has lanes for far more, but short ranges make their sums dear.
constexpr std::size_t kMostParts = 16;

// Fewer ranges would make a bad claim dear, since all of its range is summed again.
constexpr std::size_t kFewestParts = 8;

static_assert(2 * kMostWeightedChecks <= std::size_t{1} << (kWeightBits - 64));

void split(const Range& range, std::size_t parts, std::size_t leaf, std::vector<Range>& into) {
  const std::size_t size = (range.last - range.first + parts * leaf - 1) / (parts * leaf) * leaf;
  for (std::size_t at = range.first; at < range.last; at += size)
    into.push_back({at, std::min(at + size, range.last)});
}

class BatchVerifier {
 public:
  BatchVerifier(Runner& runner, const core::Pairing& pairing, BatchEquation& equation)
      : runner_(runner),
        pairing_(pairing),
        equation_(equation),
        verdicts_(equation.size()),
        lanes_(std::min(runner.lanes(), kMostParts)) {}

  std::vector<bool> run(bool exact) {
    auto suspects = indices_below<std::size_t>(verdicts_.size());
    // Below a slice, weights save time only if one final exponentiation is faster than several.
    if (!exact && suspects.size() > (equation_.has_dear_ranges() || spreads() ? 1 : runner_.lanes()))
      suspects = check_weighted();
    const std::vector<bool> passed = are_one(runner_, pairing_, equation_.exact_values(suspects));
    for (std::size_t i = 0; i < suspects.size(); ++i) verdicts_[suspects[i]] = passed.at(i);
    return std::move(verdicts_);
  }

 private:
  [[nodiscard]] bool spreads() const { return runner_.spreads(pairing_.final_exponentiation); }

  // Accepts the claims of ranges that pass, and returns the others. A range that fails is split into as many
  // parts as fill the lanes.
  std::vector<std::size_t> check_weighted() {
    const std::vector<std::size_t> order = equation_.weigh(random_weights(verdicts_.size()));
    constexpr std::size_t kLongRange = 256;
    const std::size_t parts = std::max<std::size_t>(lanes_, 4);
    const std::size_t leaf = equation_.leaf_claims();
    const bool is_one_range = equation_.has_dear_ranges() || (order.size() <= kLongestOnlyRange && spreads());
    const std::size_t most_first =
        is_one_range
            ? 1
            : std::max(lanes_, std::min(kFewestParts, order.size() / (kLongRange * lanes_) * lanes_));
    std::vector<std::size_t> suspects;
    std::vector<Range> ranges;
    split({0, order.size()},
          std::min(most_first, (order.size() + kShortestFirstRange - 1) / kShortestFirstRange), leaf, ranges);
    for (std::size_t checks = 1; !ranges.empty(); ++checks) {
      const std::vector<bool> passed = are_one(runner_, pairing_, equation_.weighted_values(ranges));
      // Where every part is bad, splitting again would only add to the exact checks.
      const bool is_last =
          checks == kMostWeightedChecks || (checks > 1 && std::ranges::count(passed, true) == 0);
      std::vector<Range> next;
      for (std::size_t i = 0; const Range& range : ranges) {
        const std::span claims = std::span(order).subspan(range.first, range.last - range.first);
        if (passed.at(i++)) {
          for (const std::size_t claim : claims) verdicts_[claim] = true;
        } else if (is_last || claims.size() <= std::max(2 * parts, leaf)) {
          suspects.insert(suspects.end(), claims.begin(), claims.end());
        } else {
          split(range, parts, leaf, next);
        }
      }
      ranges = std::move(next);
    }
    return suspects;
  }

  Runner& runner_;
  const core::Pairing& pairing_;
  BatchEquation& equation_;
  std::vector<bool> verdicts_;
  std::size_t lanes_;
};

}  // namespace

std::vector<bool> verify_batch(Runner& runner, const core::Pairing& pairing, BatchEquation& equation,
                               bool exact) {
  return BatchVerifier(runner, pairing, equation).run(exact);
}

}  // namespace pairslice::host
