// With a weight w for each proof, a range passes if
//   Π e(w A, B) · e((Σ w) α, -β) · e((Σ w) IC₀ + Σⱼ (Σ w xⱼ) ICⱼ, -γ) · e(Σ w C, -δ) = 1.
// So a proof takes one Miller loop, and its inputs take no work on the curve.
#include "host/jobs/groth16/equation.hpp"

#include "host/algebra/msm.hpp"
#include "host/algebra/pairings.hpp"
#include "host/algebra/scalar_field.hpp"
#include "host/algebra/verify_batch.hpp"
#include "host/util/indices.hpp"

namespace pairslice::host::groth16 {
namespace {

// A proof whose B lies outside G2 is left out of every weighted value, and keeps its place.
class ProofEquation final : public BatchEquation {
 public:
  ProofEquation(Runner& runner, const Groth16Key& key, const Table& g1, Membership& g2,
                const std::vector<Proof>& proofs)
      : runner_(runner), key_(key), g1_(g1), g2_(g2), proofs_(proofs) {}

  [[nodiscard]] std::size_t size() const override { return proofs_.size(); }
  [[nodiscard]] std::size_t leaf_claims() const override {
    const std::size_t longest = curve_.pairing.testing_loop.input_words.size() / 2;
    return size() >= longest * runner_.lanes() ? longest : 4;
  }

  [[nodiscard]] Table exact_values(std::span<const std::size_t> claims) const override {
    const auto term = [&](std::size_t sum, std::size_t i, core::Row scalar) {
      put_integer(i == 0 ? Integer{1} : integer_in((*proofs_[claims[sum]].inputs)[i - 1]), scalar);
      return static_cast<RowIndex>(Groth16Key::kFirstIc + i);
    };
    const Table bound =
        long_msm(runner_, curve_, curve_.g1, key_.g1, std::vector(claims.size(), key_.inputs() + 1), term);
    Table left(g1_.width());
    Table right(key_.g2.width());
    for (std::size_t i = 0; i < claims.size(); ++i) {
      const Proof& proof = proofs_[claims[i]];
      for (const core::ConstRow row : {g1_[proof.a], key_.g1[Groth16Key::kAlpha], bound[i], g1_[proof.c]})
        left.append(row);
      right.append(g2_.rows()[proof.b]);
      right.append(key_.g2);
    }
    const RowIndices all = indices_below(left.size());
    return miller_products(runner_, curve_.pairing, left, all, right, all,
                           std::vector<std::size_t>(claims.size(), 4));
  }

  std::vector<std::size_t> weigh(OddScalars weights) override {
    weights_ = std::move(weights);
    values_ = scalars_.values_of(weights_);
    std::vector<Sum> multiples;
    RowIndices b;
    std::vector<std::size_t> leaves;
    for (const Proof& proof : proofs_) {
      if (b.size() % leaf_claims() == 0) leaves.push_back(std::min(leaf_claims(), size() - b.size()));
      multiples.push_back({{proof.a, static_cast<RowIndex>(b.size())}});
      b.push_back(proof.b);
    }
    const Table a = weighted_sums(runner_, {curve_.g1, g1_}, weights_, multiples);
    leaf_values_ = tested_miller_products(runner_, curve_, a, indices_below(size()), g2_, b, leaves);
    return indices_below<std::size_t>(size());
  }

  [[nodiscard]] Table weighted_values(const std::vector<Range>& ranges) override {
    const Table fixed = pair_with_key(ranges);
    const std::size_t leaf = leaf_claims();
    Table factors(fixed.width());
    std::vector<std::size_t> sizes;
    for (const Range& range : ranges) {
      const std::size_t leaves = (range.last - range.first + leaf - 1) / leaf;
      factors.append(fixed.row(sizes.size()));
      factors.append(leaf_values_.part(range.first / leaf, leaves));
      sizes.push_back(1 + leaves);
    }
    return runner_.reduce(curve_.pairing.multiply, std::move(factors), sizes);
  }

 private:
  // For each range, the Miller value of the three pairs that have a point of the key.
  [[nodiscard]] Table pair_with_key(const std::vector<Range>& ranges) const {
    std::vector<Sum> c(ranges.size());
    std::vector<std::size_t> sizes;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      for (std::size_t claim = ranges[i].first; claim < ranges[i].last; ++claim) {
        if (g2_.is_member(proofs_[claim].b)) c[i].push_back({proofs_[claim].c, static_cast<RowIndex>(claim)});
      }
      sizes.insert(sizes.end(), {1, key_.inputs() + 1});
    }
    // Each range has a sum for α, and then one for the ICs.
    const auto term = [&](std::size_t sum, std::size_t i, core::Row scalar) {
      Scalar total;
      for (const Multiple& own : c[sum / 2]) {
        const Scalar input{i == 0 ? Integer{1} : integer_in((*proofs_[own.scalar].inputs)[i - 1])};
        total = scalars_.add(total, scalars_.multiply(input, values_[own.scalar]));
      }
      put_integer(total.words, scalar);
      return static_cast<RowIndex>(sum % 2 == 0 ? Groth16Key::kAlpha : Groth16Key::kFirstIc + i);
    };
    Table left = long_msm(runner_, curve_, curve_.g1, key_.g1, sizes, term);
    left.append(weighted_sums(runner_, {curve_.g1, g1_, true}, weights_, c));
    RowIndices p;
    RowIndices q;
    for (RowIndex i = 0; i < ranges.size(); ++i) {
      p.insert(p.end(), {2 * i, 2 * i + 1, static_cast<RowIndex>(sizes.size() + i)});
      q.insert(q.end(), {Groth16Key::kBeta, Groth16Key::kGamma, Groth16Key::kDelta});
    }
    return miller_products(runner_, curve_.pairing, left, p, key_.g2, q,
                           std::vector<std::size_t>(ranges.size(), 3));
  }

  Runner& runner_;
  const Groth16Key& key_;
  const core::Curve& curve_ = key_.curve;
  const ScalarField scalars_{curve_};
  const Table& g1_;
  Membership& g2_;
  const std::vector<Proof>& proofs_;

  OddScalars weights_{core::kWeightHalfBits, 0};
  std::vector<Scalar> values_;  // of the weights
  Table leaf_values_{1};
};

}  // namespace

std::vector<bool> decide(Runner& runner, const Groth16Key& key, const Table& g1, Membership& g2,
                         const std::vector<Proof>& proofs, bool exact) {
  ProofEquation equation(runner, key, g1, g2, proofs);
  std::vector<bool> verdicts = verify_batch(runner, key.curve.pairing, equation, exact);
  // A batch that was checked proof by proof has had no loops to test its points.
  RowIndices b;
  for (const Proof& proof : proofs) b.push_back(proof.b);
  g2.test_each(b);
  for (std::size_t i = 0; i < b.size(); ++i) verdicts[i] = verdicts[i] && g2.is_member(b[i]);
  return verdicts;
}

}  // namespace pairslice::host::groth16
