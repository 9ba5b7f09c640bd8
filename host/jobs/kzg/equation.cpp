// With a weight w for each opening, a range passes if
//   e(Σ w π, [τ]H) · e(Σ w π, [τ^64]H) · e(Σ w C - [(Σ w I)(τ)]G + Σ (w u) π, -H) = 1.
// The first sum is over the openings at points, and the second over the cells.
#include "host/jobs/kzg/equation.hpp"

#include <map>
#include <unordered_map>

#include "host/algebra/msm.hpp"
#include "host/algebra/pairings.hpp"
#include "host/algebra/verify_batch.hpp"
#include "host/jobs/kzg/setup.hpp"
#include "host/util/indices.hpp"

namespace pairslice::host::kzg {
namespace {

using Term = Polynomials::Term;
using Terms = std::vector<Term>;

// A range's equation, before any work on the curve or on whole blocks.
struct RangeTerms {
  Sum at_points, at_cells, commitments;  // under the weights themselves
  Terms multiples;                       // of points, by plain integers
  Scalar constant;                       // Σ w y
  std::map<std::uint8_t, Terms> blocks;  // by their index
};

class OpeningEquation final : public BatchEquation {
 public:
  OpeningEquation(Runner& runner, const KzgSetup& setup, const Openings& openings)
      : runner_(runner),
        setup_(setup),
        openings_(openings),
        are_whole_(openings.all.at(0).kind == Opening::Kind::kWholeBlob),
        points_(openings.points) {
    points_.append(are_whole_ ? setup.lagrange : setup.monomials);
  }

  [[nodiscard]] std::size_t size() const override { return openings_.all.size(); }
  [[nodiscard]] std::size_t leaf_claims() const override { return 1; }
  [[nodiscard]] bool has_dear_ranges() const override { return true; }

  // Each may have 64 blocks and 4,096 scalars of its own, so only a few are taken at a time.
  [[nodiscard]] Table exact_values(std::span<const std::size_t> claims) const override {
    const std::size_t at_once = are_whole_ ? 8 : 64;
    Table values(curve_.pairing.miller_loop.output_words.at(0));
    for (std::size_t first = 0; first < claims.size(); first += at_once) {
      std::vector<RangeTerms> ranges;
      for (const std::size_t claim : claims.subspan(first, std::min(at_once, claims.size() - first)))
        ranges.push_back(collect({claim, claim + 1}, false));
      values.append(miller_values(ranges, false));
    }
    return values;
  }

  std::vector<std::size_t> weigh(OddScalars weights) override {
    weights_ = std::move(weights);
    values_ = field_.values_of(weights_);
    return indices_below<std::size_t>(size());
  }

  [[nodiscard]] Table weighted_values(const std::vector<Range>& ranges) override {
    constexpr std::size_t kAtOnce = 32;
    Table values(curve_.pairing.miller_loop.output_words.at(0));
    std::vector<RangeTerms> some;
    for (const Range& range : ranges) {
      some.push_back(collect(range, true));
      if (some.size() == kAtOnce || &range == &ranges.back())
        values.append(miller_values(std::exchange(some, {}), true));
    }
    return values;
  }

 private:
  [[nodiscard]] RangeTerms collect(const Range& range, bool weighted) const {
    RangeTerms terms;
    std::unordered_map<RowIndex, Sum> commitments;
    std::map<std::pair<std::uint8_t, RowIndex>, Scalar> factors;  // by a block's index and row
    const auto add_block = [&](std::size_t index, std::size_t row, const Scalar& factor) {
      Scalar& sum = factors[{index, row}];
      sum = field_.add(sum, factor);
    };
    for (auto claim = static_cast<RowIndex>(range.first); claim < range.last; ++claim) {
      const Opening& opening = openings_.all[claim];
      const Scalar& weight = weighted ? values_[claim] : blocks().point(0);
      const bool at_point = opening.kind == Opening::Kind::kPoint;
      if (opening.commitment != Opening::kInfinity)
        commitments[opening.commitment].push_back({opening.commitment, claim});
      if (opening.proof != Opening::kInfinity) {
        (at_point ? terms.at_points : terms.at_cells).push_back({opening.proof, claim});
        const Integer u = at_point ? opening.z : field_.integer(blocks().point(opening.index));
        terms.multiples.push_back({opening.proof, field_.multiply({u}, weight)});
      }
      if (at_point) terms.constant = field_.add(terms.constant, field_.multiply({opening.y}, weight));
      if (opening.kind == Opening::Kind::kCell) add_block(opening.index, opening.row, weight);
      for (std::size_t k = 0; opening.kind >= Opening::Kind::kExtendedCell && k < kBlockSize; ++k)
        add_block(
            k, opening.row + k,
            are_whole_ ? weight : field_.multiply(weight, extension_factors(opening.index - kBlockSize)[k]));
    }
    for (const auto& [block, factor] : factors) terms.blocks[block.first].push_back({block.second, factor});
    for (const auto& [row, uses] : commitments) add_commitment(row, uses, terms);
    return terms;
  }

  // A sum of weights is four times as long as a weight.
  void add_commitment(RowIndex row, const Sum& uses, RangeTerms& terms) const {
    if (uses.size() < 4) {
      terms.commitments.insert(terms.commitments.end(), uses.begin(), uses.end());
      return;
    }
    Scalar total;
    for (const Multiple& use : uses) total = field_.add(total, values_[use.scalar]);
    terms.multiples.push_back({row, {field_.integer(total)}});
  }

  // Gives each range the terms of -[(Σ w I)(τ)]G. Blocks of one index are summed before they are
  // interpolated.
  void add_remainders(std::vector<RangeTerms>& ranges) const {
    std::vector<Terms> by_index;
    std::vector<std::uint8_t> indices;
    std::vector<Terms> by_range;
    for (RangeTerms& range : ranges) {
      if (!range.blocks.empty()) by_range.emplace_back();
      for (auto& [index, terms] : range.blocks) {
        by_range.back().push_back({static_cast<RowIndex>(indices.size()), blocks().point(0)});
        by_index.push_back(std::move(terms));
        indices.push_back(index);
      }
    }
    Table sums(kBlockWords);
    if (!indices.empty()) {
      Polynomials polynomials(runner_);
      sums = polynomials.combine(openings_.blocks, by_index);
      if (!are_whole_) sums = polynomials.combine(polynomials.interpolate(sums, indices), by_range);
    }
    for (std::size_t next = 0; RangeTerms & range : ranges) {
      const std::size_t count = are_whole_             ? KzgSetup::kLagrangePoints
                                : range.blocks.empty() ? 1
                                                       : kBlockSize;
      for (std::size_t i = 0; i < count; ++i) {
        Scalar scalar = i == 0 ? range.constant : Scalar{};
        if (count > 1)
          scalar = field_.add(
              scalar,
              {integer_in(sums[next + i / kBlockSize].subspan(i % kBlockSize * kScalarWords, kScalarWords))});
        range.multiples.push_back(
            {static_cast<RowIndex>(openings_.points.size() + i), field_.negate(scalar)});
      }
      next += count / kBlockSize;
    }
  }

  // Each range's two sums of proofs, and then all the sums of commitments.
  [[nodiscard]] Table short_sums(const std::vector<RangeTerms>& ranges, bool weighted) const {
    std::vector<Sum> sums;
    for (const RangeTerms& range : ranges) sums.insert(sums.end(), {range.at_points, range.at_cells});
    for (const RangeTerms& range : ranges) sums.push_back(range.commitments);
    if (weighted) return weighted_sums(runner_, {curve_.g1, points_, true}, weights_, sums);
    Table alone(points_.width());
    for (const Sum& sum : sums)
      alone.append(sum.empty() ? core::ConstRow(curve_.g1.infinity) : points_[sum.at(0).point]);
    return alone;
  }

  [[nodiscard]] Table miller_values(std::vector<RangeTerms> ranges, bool weighted) const {
    add_remainders(ranges);
    std::vector<std::size_t> sizes;
    sizes.reserve(ranges.size());
    for (const RangeTerms& range : ranges) sizes.push_back(range.multiples.size());
    const auto term = [&](std::size_t sum, std::size_t i, core::Row scalar) {
      put_integer(ranges[sum].multiples[i].factor.words, scalar);
      return ranges[sum].multiples[i].row;
    };
    const Table rest = long_msm(runner_, curve_, curve_.g1, points_, sizes, term, true);
    Table left = short_sums(ranges, weighted);
    const std::size_t count = ranges.size();
    left.assign(2 * count, runner_.run(curve_.g1.add, {left.part(2 * count, count), rest.all()}).all());
    RowIndices p;
    RowIndices q;
    for (RowIndex i = 0; i < count; ++i) {
      const std::size_t before = p.size();
      const auto add_pair = [&](std::size_t row, RowIndex in_g2) {
        p.push_back(static_cast<RowIndex>(row));
        q.push_back(in_g2);
      };
      if (!ranges[i].at_points.empty()) add_pair(2 * i, KzgSetup::kTauH);
      if (!ranges[i].at_cells.empty()) add_pair(2 * i + 1, KzgSetup::kTau64H);
      add_pair(2 * count + i, KzgSetup::kMinusH);
      sizes[i] = p.size() - before;
    }
    return miller_products(runner_, curve_.pairing, left, p, setup_.g2, q, sizes);
  }

  Runner& runner_;
  const KzgSetup& setup_;
  const Openings& openings_;
  const core::Curve& curve_ = kzg_curve();
  const ScalarField field_{curve_};
  bool are_whole_;
  Table points_;  // the batch's, and then the setup's

  OddScalars weights_{core::kWeightHalfBits, 0};
  std::vector<Scalar> values_;  // of the weights
};

}  // namespace

std::vector<bool> decide(Runner& runner, const KzgSetup& setup, const Openings& openings, bool exact) {
  if (openings.all.empty()) return {};
  OpeningEquation equation(runner, setup, openings);
  return verify_batch(runner, kzg_curve().pairing, equation, exact);
}

}  // namespace pairslice::host::kzg
