#include "host/jobs/kzg/setup.hpp"

#include <fmt/format.h>

#include "core/curve/bls12_381/curve.hpp"
#include "core/curve/integer.hpp"
#include "core/ir/lasting.hpp"
#include "host/algebra/msm.hpp"
#include "host/algebra/pairings.hpp"
#include "host/algebra/points.hpp"
#include "host/algebra/scalar_field.hpp"
#include "host/io/text_file.hpp"
#include "host/jobs/common/trusted_points.hpp"
#include "host/jobs/kzg/mainnet_setup.hpp"
#include "host/jobs/kzg/setup_file.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"
#include "host/util/indices.hpp"

namespace pairslice {
namespace host::kzg {
namespace {

constexpr std::size_t kBuiltInBytes = 96;  // of each point
constexpr std::size_t kFirstInG2 = 64, kFirstForSamples = 67, kFirstLagrange = 69;

// These are constants like the generators, and the tests put them through every check of a setup's file.
Table built_in(const core::Group& group, std::size_t first, std::size_t count) {
  const core::ByteView all(reinterpret_cast<const std::uint8_t*>(mainnet_bytes().data()),
                           mainnet_bytes().size());
  std::vector<EncodedPoint> points;
  RowIndices rows;
  for (RowIndex i = 0; i < count; ++i) {
    points.push_back({all.subspan((first + i) * kBuiltInBytes, kBuiltInBytes), &group.codec()});
    rows.push_back(i);
  }
  LoneRunner lone(kzg_curve(), nullptr);
  return decompress_points(lone.runner, group, parse_points(lone.runner, group, points).rows, rows);
}

// The second table starts with H itself, and the third is in the file's order.
KzgSetup assemble(Table monomials, Table g2, const Table& lagrange) {
  const core::Curve& curve = kzg_curve();
  Sha256 hash;
  for (std::size_t i = 0; i < monomials.size(); ++i) hash.add(curve.g1.codec().encode(monomials[i]));
  for (std::size_t i = 0; i < g2.size(); ++i) hash.add(curve.g2.codec().encode(g2[i]));
  curve.g2.negate(g2[KzgSetup::kMinusH]);
  KzgSetup setup{std::move(monomials), std::move(g2), Table(lagrange.width()), to_hex(hash.finish())};
  for (std::size_t i = 0; i < lagrange.size(); ++i)
    setup.lagrange.append(lagrange[core::prime::Blocks::reversed(i) / 2]);
  return setup;
}

Table finite_points(Runner& runner, const core::Group& group, const std::vector<Bytes>& encodings,
                    std::string_view list) {
  const auto name = [&](std::size_t i) {
    return fmt::format("{}[{}]", list, &group == &kzg_curve().g2 && i == 2 ? 64 : i);
  };
  Table points = decode_or_refuse(runner, group, group.codec(), encodings, name);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (group.is_infinity(points[i])) throw UsageError(name(i) + ": it is infinity");
  }
  return points;
}

class SetupChecker {
 public:
  SetupChecker(Runner& runner, const KzgSetup& setup) : runner_(runner), setup_(setup) {}

  // Under random factors, each monomial times τ must be the next one. Past the last, G2 has the next.
  void check_powers() {
    constexpr std::size_t kSteps = KzgSetup::kMonomials - 1;
    const std::vector<Scalar> factors = draw(kSteps);
    const Table sums = long_msm(runner_, curve_, curve_.g1, setup_.monomials, {kSteps, kSteps},
                                [&](std::size_t sum, std::size_t i, core::Row scalar) {
                                  put_integer(factors[i].words, scalar);
                                  return static_cast<RowIndex>(i + sum);
                                });
    Table ends(sums.width());
    ends.append(setup_.monomials[kSteps]);
    curve_.g1.negate(ends[ends.append(setup_.monomials[0])]);
    if (!pair_to_one(sums, KzgSetup::kMinusH) || !pair_to_one(ends, KzgSetup::kTau64H))
      throw UsageError("its points are not the powers of one secret");
  }

  // For the Lagrange point L of x, (τ - x) L/x is the same for all x. So if the sum of ρ x is zero, then τ Σ
  // ρ L is Σ ρ x L. That leaves one common factor, which their sum of G fixes.
  void check_lagrange() {
    constexpr std::size_t kCount = KzgSetup::kLagrangePoints;
    std::vector<Scalar> factors = draw(kCount);
    factors[0] = {};  // Its x is 1.
    for (std::size_t i = 1; i < kCount; ++i)
      factors[0] = field_.subtract(factors[0], field_.multiply(factors[i], blocks().point(i)));
    const Table sums = long_msm(
        runner_, curve_, curve_.g1, setup_.lagrange, {kCount, kCount},
        [&](std::size_t sum, std::size_t i, core::Row scalar) {
          put_integer(sum == 0 ? factors[i].words : field_.multiply(factors[i], blocks().point(i)).words,
                      scalar);
          return static_cast<RowIndex>(i);
        });
    const RowIndices all = indices_below(kCount);
    const Table total = runner_.run(curve_.g1.normalize,
                                    {sum_runs(runner_, {curve_.g1, setup_.lagrange}, all, {kCount}).all()});
    if (!pair_to_one(sums, KzgSetup::kMinusH) ||
        curve_.g1.codec().encode(total[0]) != curve_.g1.codec().encode(curve_.g1.generator))
      throw UsageError("g1_lagrange is not of the same secret as the monomials, or is in another order");
  }

 private:
  [[nodiscard]] std::vector<Scalar> draw(std::size_t count) const {
    constexpr std::size_t kBytes = 16;
    const Bytes entropy = random_bytes(count * kBytes);
    std::vector<Scalar> factors;
    while (factors.size() < count)
      factors.push_back({core::to_integer(std::span(entropy).subspan(factors.size() * kBytes, kBytes))});
    return factors;
  }

  // The first point is paired with [τ]H, and the second with this row.
  bool pair_to_one(const Table& g1, RowIndex second) {
    return are_one(
        runner_, curve_.pairing,
        miller_products(runner_, curve_.pairing, g1, {0, 1}, setup_.g2, {KzgSetup::kTauH, second}, {2}))[0];
  }

  Runner& runner_;
  const KzgSetup& setup_;
  const core::Curve& curve_ = kzg_curve();
  ScalarField field_{curve_};
};

}  // namespace

const core::Curve& kzg_curve() { return core::bls12_381::curve(); }

const core::prime::Blocks& blocks() {
  return core::lasting([] { return core::prime::Blocks(kzg_curve().scalars.field, 7); });
}

const KzgSetup& mainnet_setup(bool with_lagrange) {
  const auto make = [](std::size_t lagrange) {
    const core::Curve& curve = kzg_curve();
    return assemble(built_in(curve.g1, 0, KzgSetup::kMonomials), built_in(curve.g2, kFirstInG2, 3),
                    built_in(curve.g1, kFirstLagrange, lagrange));
  };
  return with_lagrange ? core::lasting([&] { return make(KzgSetup::kLagrangePoints); })
                       : core::lasting([&] { return make(0); });
}

Table mainnet_sample_points() { return built_in(kzg_curve().g1, kFirstForSamples, 2); }

KzgSetup parse_setup(std::string_view text, bool with_lagrange, const std::atomic<bool>* interrupt) {
  const SetupFile file = read_setup_file(text, with_lagrange);
  const core::Curve& curve = kzg_curve();
  LoneRunner lone(curve, interrupt);
  Table monomials = finite_points(lone.runner, curve.g1, file.monomials, "g1_monomial");
  Table g2 = finite_points(lone.runner, curve.g2, file.g2, "g2_monomial");
  for (const auto& [group, points] : {std::pair{&curve.g1, &monomials}, std::pair{&curve.g2, &g2}}) {
    if (group->codec().encode((*points)[0]) != group->codec().encode(group->generator))
      throw UsageError(fmt::format("g{}_monomial[0]: it is not the generator", group == &curve.g1 ? 1 : 2));
  }
  KzgSetup setup = assemble(std::move(monomials), std::move(g2),
                            finite_points(lone.runner, curve.g1, file.lagrange, "g1_lagrange"));
  SetupChecker checker(lone.runner, setup);
  checker.check_powers();
  if (with_lagrange) checker.check_lagrange();
  return setup;
}

}  // namespace host::kzg

std::shared_ptr<const KzgSetup> load_kzg_setup(const std::string& path, bool for_recompute,
                                               const std::atomic<bool>* interrupt) {
  const std::atomic<bool> never = false;
  const std::string text = host::read_short_text(path, host::kMaxRecordBytes, "too long for a setup",
                                                 interrupt != nullptr ? *interrupt : never);
  try {
    return std::make_shared<KzgSetup>(host::kzg::parse_setup(text, for_recompute, interrupt));
  } catch (const UsageError& error) {
    throw IoError(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace pairslice
