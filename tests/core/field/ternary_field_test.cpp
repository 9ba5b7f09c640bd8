// Each back end's primitives in GF(3^509) against the vectors, the plain field, and the field laws.
#include "core/curve/ss3/tower.hpp"
#include "tests/support/formulas.hpp"
#include "tests/support/ternary.hpp"

namespace pairslice::test {
namespace {

using Field3 = FormulaTest<F3>;

const auto kEveryPrimitive = []<class F>(const F& a, const F& b, const F& c) {
  const F one = F::one();
  return std::vector<F>{a * b,
                        a * a,
                        a + b,
                        a - b,
                        -c,
                        -one,
                        -a - b,
                        a - b - c - one,
                        -a - b - c - b + one,
                        a + b + c + a,
                        a + a - b - c,
                        one - (b - (c - one)),
                        -one * c,
                        frobenius(a, 1),
                        frobenius(b, 2),
                        frobenius(b, 3),
                        root(c),
                        select(sign(a), a, b),
                        select(sign(a + a + a), a, b),
                        select(is_zero(a), one, F::zero()),
                        select(is_zero(b + b + b) & ~sign(c), b, c),
                        add_monomial(c, sign(b), 508),
                        add_monomial(a, ~sign(b), 0)};
};

TEST_P(Field3, MatchesTheVectors) { expect_vectors(509); }

TEST_P(Field3, MatchesThePlainFieldAtEveryAwkwardBatchSize) { expect_at_awkward_sizes(kEveryPrimitive); }

TEST_P(Field3, ExtremeElementsLeaveTheirNeighboursAlone) {
  F3 ones;
  ones.digits.fill(1);
  expect_at_edges(kEveryPrimitive,
                  {F3::zero(), F3::one(), add_monomial(F3::zero(), Bit{true}, 508), ones, -ones});
}

// A bitsliced back end takes this as one operation, and the reference as Toom's fifteen products.
TEST_P(Field3, ProductsInTheTowerMatchTheirExpansion) {
  const auto products = []<class F>(const F& a, const F& b, const F& c) {
    const core::ss3::Fq6<F> full{{a, b, c}, {root(a), root(b), root(c)}};
    const core::ss3::Fq6<F> sparse{{F::zero(), b - c, -F::one()}, {F::one(), a, a}};
    const auto [re, im] = (full * sparse) * (full * full);
    return std::vector<F>{re.c0, re.c1, re.c2, im.c0, im.c1, im.c2, a};
  };
  F3 ones;
  ones.digits.fill(1);
  expect_at_edges(products, {F3::zero(), -ones});
}

// Above the lowest coefficient stands one of the other sign.
TEST_P(Field3, EveryCoefficientCounts) {
  std::vector<Elements> operands = random_operands(509);
  for (int i = 0; i < 509; ++i) {
    operands[i][0] = add_monomial(F3::zero(), Bit{true}, i);
    operands[i][2] = operands[i][0] - add_monomial(F3::zero(), Bit{i < 508}, std::min(i + 1 + i % 7, 508));
  }
  expect_as_reference(
      []<class F>(const F& a, const F& b, const F& c) {
        return std::vector<F>{select(is_zero(a), b, c), select(sign(c), a, b),
                              select(sign(-c), a, b),   a * b,
                              frobenius(a, 1),          root(a)};
      },
      operands);
}

TEST_P(Field3, ObeysTheFieldLaws) {
  std::vector<Elements> operands = random_operands(width());
  for (const std::size_t lane : edge_lanes()) operands[lane][0] = F3::zero();  // in the inversion too
  const auto differences = []<class F>(const F& a, const F& b, const F& c) {
    const F square = b * b;
    const F found = square * core::inverse_square_root(square, 509);
    return std::vector<F>{a * b - b * a,
                          (a * b) * c - a * (b * c),
                          a * (b - c) - a * b + a * c,
                          core::cube(root(c)) - c,
                          core::cube(b) - square * b,
                          frobenius(c, 509) - c,
                          a * core::invert(a, 509) - select(is_zero(a), F::zero(), F::one()),
                          (found - b) * (found + b)};
  };
  for (const Elements& row : evaluate(differences, operands)) ASSERT_EQ(row, Elements(row.size()));
}

TEST_P(Field3, RandomProgramsSurviveOptimization) { expect_random_programs(); }

PAIRSLICE_ON_EVERY_SS3_BACKEND(Field3);

}  // namespace
}  // namespace pairslice::test
