// Runs formulas on a back end, and on a reference field to compare.
#pragma once

#include "core/field/field.hpp"
#include "core/field/recording.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/reference.hpp"

namespace pairslice::test {

template <class Ref>
class FormulaTest : public BackendTest {
 protected:
  using Elements = std::vector<Ref>;
  using Element = core::recording::ElementOf<Ref::kCharacteristic>;
  static constexpr int kWords = Ref::kWords;

  // Records `formulas`, a function of three elements that returns several, and runs it on each row of
  // operands.
  template <class Formulas>
  std::vector<Elements> evaluate(const Formulas& formulas, const std::vector<Elements>& operands) {
    const std::size_t results = formulas(Ref::one(), Ref::one(), Ref::one()).size();
    const auto body = [&](core::recording::Output out, core::recording::Input in) {
      for (int index = 0; const Element& value : formulas(in.element<Element>(0), in.element<Element>(kWords),
                                                          in.element<Element>(2 * kWords))) {
        out.element(kWords * index++, value);
      }
    };
    host::Table input(3 * kWords);
    for (const Elements& row : operands) append_elements(input, row);
    const host::Table output = runner_.run(
        diagnostic(core::recording::record(curve_.field, body, kWords * results, 3 * kWords)), {input.all()});
    std::vector<Elements> values(operands.size());
    for (std::size_t row = 0; row < operands.size(); ++row) {
      for (std::size_t i = 0; i < results; ++i) values[row].push_back(Ref::in_row(output[row], i));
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
    for (Elements& row : rows) row = {Ref::random(random_), Ref::random(random_), Ref::random(random_)};
    return rows;
  }

  void expect_vectors(int degree) {
    const std::vector<Flat> known = vectors("field.jsonl");
    std::vector<Elements> operands;
    operands.reserve(known.size());
    for (const Flat& v : known)
      operands.push_back({Ref::from_hex(v.at("a")), Ref::from_hex(v.at("b")), Ref::zero()});
    const auto values = evaluate(
        [=]<class F>(const F& a, const F& b, const F& /*c*/) {
          return std::vector<F>{a + b, a - b, a * b, frobenius(a, 1), root(a), core::invert(a, degree)};
        },
        operands);
    for (std::size_t row = 0; row < known.size(); ++row) {
      for (std::size_t i = 0;
           const char* key : {"sum", "difference", "product", "a_frobenius", "a_root", "a_inverse"}) {
        EXPECT_EQ(values[row][i++], Ref::from_hex(known[row].at(key))) << key << " of vector " << row;
      }
    }
  }

  template <class Formulas>
  void expect_at_awkward_sizes(const Formulas& formulas) {
    for (const std::size_t count : {std::size_t{0}, std::size_t{1}, width() - 1, width(), width() + 1}) {
      expect_as_reference(formulas, random_operands(count));
    }
  }

  template <class Formulas>
  void expect_at_edges(const Formulas& formulas, const Elements& extremes) {
    for (const Ref& extreme : extremes) {
      std::vector<Elements> operands = random_operands(width());
      for (const std::size_t lane : edge_lanes()) operands[lane] = {extreme, extreme, extreme};
      expect_as_reference(formulas, operands);
    }
  }

  // Seeded programs whose loop state is rewritten at random, for the optimizer and the slot allocator.
  void expect_random_programs() {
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
                const std::uint64_t kind = random() % 8;
                pool.push_back(kind == 0   ? x * y
                               : kind == 1 ? frobenius(x, 1)
                               : kind == 2 ? x + F::one()
                               : kind == 3 ? F::one() - x
                               : kind < 6  ? x - y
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

  std::mt19937_64 random_{1223};
};

}  // namespace pairslice::test
