// Each back end's primitives against the vectors, against OpenSSL, and against the field laws.
#include "core/curve/ss2/tower.hpp"
#include "tests/support/formulas.hpp"
#include "tests/support/reference.hpp"

namespace pairslice::test {
namespace {

using Field = FormulaTest<Fq>;

const auto kEveryPrimitive = []<class F>(const F& a, const F& b, const F& c) {
  const auto m = coefficient(a, 0);
  const auto n = coefficient(b, 1222);
  return std::vector<F>{a * b,
                        a * a,
                        a + b,
                        a + b + c + F::one(),
                        a + b + c + a * c + b * c,
                        frobenius(a, 1),
                        frobenius(b, 3),
                        frobenius(c, 4),
                        frobenius(a, 21),
                        root(c),
                        select(m, a, b),
                        select(is_zero(a), F::one(), F::zero()),
                        select((m & n) | (~m ^ is_zero(c)), b, c),
                        add_monomial(c, m, 1222),
                        add_monomial(a, n, 0)};
};

TEST_P(Field, MatchesTheVectors) { expect_vectors(1223); }

TEST_P(Field, MatchesOpenSslAtEveryAwkwardBatchSize) { expect_at_awkward_sizes(kEveryPrimitive); }

TEST_P(Field, ExtremeElementsLeaveTheirNeighboursAlone) {
  const Fq top = add_monomial(Fq::zero(), Bit{true}, 1222);
  expect_at_edges(kEveryPrimitive, {Fq::zero(), Fq::one(), top, Fq::from_hex("7" + std::string(305, 'f'))});
}

// A bitsliced back end takes this as one operation, and the reference as Karatsuba's nine products.
TEST_P(Field, ProductsInTheTowerMatchTheirExpansion) {
  const auto products = []<class F>(const F& a, const F& b, const F& c) {
    const core::ss2::Fq4<F> full{{a, b}, {c, root(a)}};
    const core::ss2::Fq4<F> sparse{{root(b), F::zero()}, {a + c, F::one()}};
    const auto [low, high] = (full * sparse) * (full * full);
    return std::vector<F>{low.c0, low.c1, high.c0, high.c1, a};
  };
  expect_at_edges(products, {Fq::zero(), Fq::from_hex("7" + std::string(305, 'f'))});
}

TEST_P(Field, EveryCoefficientCounts) {
  std::vector<Elements> operands = random_operands(1223);
  for (int i = 0; i < 1223; ++i) operands[i][0] = add_monomial(Fq::zero(), Bit{true}, i);
  expect_as_reference(
      []<class F>(const F& a, const F& b, const F& c) {
        return std::vector<F>{select(is_zero(a), b, c), a * b};
      },
      operands);
}

TEST_P(Field, ObeysTheFieldLaws) {
  std::vector<Elements> operands = random_operands(width());
  for (const std::size_t lane : edge_lanes()) operands[lane][0] = Fq::zero();  // in the inversion too
  const auto differences = []<class F>(const F& a, const F& b, const F& c) {
    const F h = core::half_trace(b, 1223);
    return std::vector<F>{a * b + b * a,
                          (a * b) * c + a * (b * c),
                          a * (b + c) + a * b + a * c,
                          core::square(root(c)) + c,
                          frobenius(c, 1223) + c,
                          a * core::invert(a, 1223) + select(is_zero(a), F::zero(), F::one()),
                          add_monomial(core::square(h) + h + b, coefficient(b, 0), 0)};
  };
  for (const Elements& row : evaluate(differences, operands)) ASSERT_EQ(row, Elements(row.size()));
}

TEST_P(Field, LoopsCarryTheirState) {
  expect_as_reference(
      []<class F>(const F& a, const F& b, const F& c) {
        using State = std::tuple<F, F, F, typename F::Mask>;
        const F outside = a + c;
        const auto [x, y, z,
                    m] = repeat(5, State{a, b, F::one(), is_zero(a)}, [=](const State& state, auto /*i*/) {
          const auto& [u, v, w, flag] = state;
          const F inner = repeat(3, v, [=, u = u](const F& t, auto /*j*/) { return root(t) + u + outside; });
          return State{v, u, select(flag, inner * w, u + w),
                       flag ^ coefficient(inner, 7)};  // u and v trade places
        });
        const F untouched = repeat(0, b, [](const F& t, auto /*i*/) { return t * t; });
        return std::vector<F>{x, y, z, select(m, a, b), untouched, outside};
      },
      random_operands(5));
}

TEST_P(Field, RandomProgramsSurviveOptimization) { expect_random_programs(); }

PAIRSLICE_ON_EVERY_BACKEND(Field);

}  // namespace
}  // namespace pairslice::test
