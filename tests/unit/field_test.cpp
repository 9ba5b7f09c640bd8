// Each back end's primitives against the vectors, against OpenSSL, and against the field laws.
#include "core/field.hpp"

#include "core/recording.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/data.hpp"
#include "tests/support/reference.hpp"

namespace pairslice::test {
namespace {

using core::recording::Element;
using core::recording::Input;
using core::recording::Output;
using Elements = std::vector<Fq>;

class Field : public BackendTest {
 protected:
  // Records `formulas`, a function of three elements that returns several, and runs it on each row of
  // operands.
  template <class Formulas>
  std::vector<Elements> evaluate(const Formulas& formulas, const std::vector<Elements>& operands) {
    const std::size_t results = formulas(Fq::one(), Fq::one(), Fq::one()).size();
    const auto body = [&](Output out, Input in) {
      for (int index = 0; const Element& value : formulas(in.element(0), in.element(20), in.element(40))) {
        out.element(20 * index++, value);
      }
    };
    host::Table input(60);
    for (const Elements& row : operands) append_elements(input, row);
    const host::Table output =
        runner_.run(diagnostic(core::recording::record(curve_.field, body, 20 * results, 60)), {input.all()});
    std::vector<Elements> values(operands.size());
    for (std::size_t row = 0; row < operands.size(); ++row) {
      for (std::size_t i = 0; i < results; ++i) values[row].push_back(Fq::in_row(output[row], i));
    }
    return values;
  }

  // The recorded formulas must agree with the same formulas run directly on the reference field.
  template <class Formulas>
  void expect_as_reference(const Formulas& formulas, const std::vector<Elements>& operands) {
    const std::vector<Elements> values = evaluate(formulas, operands);
    for (std::size_t row = 0; row < operands.size(); ++row) {
      ASSERT_EQ(values[row], formulas(operands[row][0], operands[row][1], operands[row][2]))
          << "item " << row;
    }
  }

  std::vector<Elements> random_operands(std::size_t count) {
    std::vector<Elements> rows(count);
    for (Elements& row : rows) row = {Fq::random(random_), Fq::random(random_), Fq::random(random_)};
    return rows;
  }

  std::mt19937_64 random_{1223};
};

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
                        root(c),
                        select(m, a, b),
                        select(is_zero(a), F::one(), F::zero()),
                        select((m & n) | (~m ^ is_zero(c)), b, c),
                        add_monomial(c, m, 1222),
                        add_monomial(a, n, 0)};
};

TEST_P(Field, MatchesTheVectors) {
  const std::vector<Flat> vectors = load_vectors("field.jsonl");
  std::vector<Elements> operands;
  operands.reserve(vectors.size());
  for (const Flat& v : vectors)
    operands.push_back({Fq::from_hex(v.at("a")), Fq::from_hex(v.at("b")), Fq::zero()});
  const auto values = evaluate(
      []<class F>(const F& a, const F& b, const F& /*c*/) {
        return std::vector<F>{a + b, a + b, a * b, core::square(a), root(a), core::invert(a, 1223)};
      },
      operands);
  for (std::size_t row = 0; row < vectors.size(); ++row) {
    for (std::size_t i = 0;
         const char* key : {"sum", "difference", "product", "a_frobenius", "a_root", "a_inverse"}) {
      EXPECT_EQ(values[row][i++], Fq::from_hex(vectors[row].at(key))) << key << " of vector " << row;
    }
  }
}

TEST_P(Field, MatchesOpenSslAtEveryAwkwardBatchSize) {
  for (const std::size_t count : {std::size_t{0}, std::size_t{1}, width() - 1, width(), width() + 1}) {
    expect_as_reference(kEveryPrimitive, random_operands(count));
  }
}

TEST_P(Field, ExtremeElementsLeaveTheirNeighboursAlone) {
  const Fq top = add_monomial(Fq::zero(), Bit{true}, 1222);
  for (const Fq& extreme : {Fq::zero(), Fq::one(), top, Fq::from_hex("7" + std::string(305, 'f'))}) {
    std::vector<Elements> operands = random_operands(width());
    for (const std::size_t lane : edge_lanes()) operands[lane] = {extreme, extreme, extreme};
    expect_as_reference(kEveryPrimitive, operands);
  }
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

// Seeded programs whose loop state is rewritten at random, for the optimizer and the slot allocator.
TEST_P(Field, RandomProgramsSurviveOptimization) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    expect_as_reference(
        [seed]<class F>(const F& a, const F& b, const F& c) {
          using State = std::tuple<F, F, F>;
          const auto shuffle = [=](const State& state, std::uint64_t salt) {
            std::mt19937_64 random(seed * 8 + salt);
            std::vector<F> pool{std::get<0>(state), std::get<1>(state), std::get<2>(state), b};
            const auto pick = [&] { return pool[random() % pool.size()]; };
            for (int i = 0; i < 6; ++i) {
              const F x = pick();
              const F y = pick();
              const std::uint64_t kind = random() % 6;
              pool.push_back(kind == 0   ? x * y
                             : kind == 1 ? frobenius(x, 1)
                             : kind == 2 ? x + F::one()
                                         : x + y);
            }
            return State{pick(), pick(), pick()};
          };
          const auto [x, y, z] = repeat(3, shuffle(State{a, b, c}, 0), [=](const State& state, auto /*i*/) {
            return shuffle(
                repeat(2, shuffle(state, 1), [=](const State& s, auto /*j*/) { return shuffle(s, 2); }), 3);
          });
          return std::vector<F>{x, y, z, a};
        },
        random_operands(2));
  }
}

PAIRSLICE_ON_EVERY_BACKEND(Field);

}  // namespace
}  // namespace pairslice::test
