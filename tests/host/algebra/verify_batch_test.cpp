// verify_batch on an equation of this file's own, which is no signature's.
#include "host/algebra/verify_batch.hpp"

#include <numeric>
#include <set>

#include "core/curve/bls12_381/curve.hpp"
#include "tests/support/backends.hpp"

namespace pairslice::test {
namespace {

// Claim i says that e(P, G2) = 1 for its point P, which holds only for infinity. The false claims have G1 and
// -G1 in turn, which cancel unless they are weighted.
class IsInfinity final : public host::BatchEquation {
 public:
  IsInfinity(host::Runner& runner, std::size_t count, const std::set<std::size_t>& bad)
      : checks(count), runner_(runner) {
    for (std::size_t i = 0, seen = 0; i < count; ++i) {
      points_.append(bad.contains(i) ? curve_.g1.generator : curve_.g1.infinity);
      if (bad.contains(i) && ++seen % 2 == 0) curve_.g1.negate(points_[i]);
    }
  }

  [[nodiscard]] std::size_t size() const override { return points_.size(); }

  [[nodiscard]] host::Table exact_values(std::span<const std::size_t> claims) const override {
    exact += claims.size();
    const host::RowIndices rows(claims.begin(), claims.end());
    return pair_with_g2(points_.gather(rows));
  }

  [[nodiscard]] std::size_t leaf_claims() const override { return 4; }

  // The order is the reverse, so that positions and claims cannot be confused.
  std::vector<std::size_t> weigh(host::OddScalars given) override {
    weights = std::move(given);
    std::vector<std::size_t> order(size());
    std::iota(order.rbegin(), order.rend(), 0);
    return order;
  }

  [[nodiscard]] host::Table weighted_values(const std::vector<Range>& ranges) override {
    std::vector<host::Sum> sums;
    for (const Range& range : ranges) {
      EXPECT_EQ(range.first % leaf_claims(), 0);
      host::Sum& sum = sums.emplace_back();
      for (std::size_t at = range.first; at < range.last; ++at) {
        const auto claim = static_cast<host::RowIndex>(size() - 1 - at);
        sum.push_back({claim, claim});
        ++checks[claim];
      }
    }
    return pair_with_g2(weighted_sums(runner_, {curve_.g1, points_}, weights, sums).all());
  }

  host::OddScalars weights{1, 0};
  mutable std::vector<std::size_t> checks;  // the weighted ones that each claim has met
  mutable std::size_t exact = 0;

 private:
  [[nodiscard]] host::Table pair_with_g2(const host::View& points) const {
    return runner_.miller(curve_.pairing, points, host::broadcast(curve_.g2.generator, points.size));
  }

  const core::Curve& curve_ = core::bls12_381::curve();
  host::Runner& runner_;
  host::Table points_{curve_.g1.generator.size()};
};

class VerifyBatch : public testing::Test {
 protected:
  std::set<std::size_t> refused(IsInfinity& equation, bool exact = false) {
    std::set<std::size_t> claims;
    for (std::size_t i = 0;
         const bool holds : verify_batch(runner_, core::bls12_381::curve().pairing, equation, exact)) {
      if (!holds) claims.insert(i);
      ++i;
    }
    return claims;
  }

  host::Planner planner_{{make_backend("portable")}, core::bls12_381::curve(), ""};
  host::ThreadPool pool_{1};
  host::Runner runner_{planner_, pool_};
};

TEST_F(VerifyBatch, FindsFalseClaimsThatWouldCancel) {
  for (const std::set<std::size_t>& bad : {std::set<std::size_t>{}, {0, 1}, {5, 300, 301, 510}}) {
    IsInfinity equation(runner_, 511, bad);
    EXPECT_EQ(refused(equation), bad);
    EXPECT_LE(equation.exact, 8 * bad.size());
    EXPECT_EQ(std::ranges::max(equation.checks), bad.empty() ? 1 : 4);
  }
}

TEST_F(VerifyBatch, DrawsAllBitsOfEveryWeightAfresh) {
  std::set<std::uint64_t> seen;
  std::array<std::size_t, 128> ones{};
  for (int run = 0; run < 2; ++run) {
    IsInfinity equation(runner_, 200, {});
    refused(equation);
    ASSERT_EQ(equation.weights.bits * equation.weights.parts, 68);
    for (std::size_t i = 0; i < 200; ++i) {
      seen.insert(equation.weights.rows[i][0] ^ equation.weights.rows[i][1] << 30);
      for (std::size_t bit = 0; bit < ones.size(); ++bit)
        ones[bit] += core::flag(equation.weights.rows[i], bit) ? 1 : 0;
    }
  }
  EXPECT_EQ(seen.size(), 400);
  for (std::size_t bit = 0; bit < ones.size(); ++bit)
    EXPECT_NEAR(ones[bit], bit % 64 < 34 ? 200 : 0, bit % 64 < 34 ? 90 : 0) << bit;
}

TEST_F(VerifyBatch, ExactUsesNoWeights) {
  IsInfinity equation(runner_, 9, {3, 4});
  EXPECT_EQ(refused(equation, true), (std::set<std::size_t>{3, 4}));
  EXPECT_EQ(equation.weights.rows.size(), 0);
}

}  // namespace
}  // namespace pairslice::test
