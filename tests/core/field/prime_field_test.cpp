// GF(p) on every back end against OpenSSL's integers, and lazy reduction at its limits.
#include <openssl/bn.h>

#include <random>

#include "core/curve/bls12_381/curve.hpp"
#include "core/field/prime/power.hpp"
#include "core/field/prime/recording.hpp"
#include "tests/support/backends.hpp"

namespace pairslice::test {
namespace {

using core::LazyLimits;
using core::Op;
using core::prime::Element;
using core::prime::Integer;
using Inputs = std::span<const core::prime::Input>;

constexpr std::size_t kWords = core::Gfp381::kWords;

// An integer modulo p.
class Big {
 public:
  explicit Big(const Integer& words = {})
      : n_(BN_lebin2bn(reinterpret_cast<const unsigned char*>(words.data()), sizeof words, nullptr),
           BN_free) {}

  static Big of(int small) {
    return small < 0 ? Big() - of(-small) : Big({static_cast<std::uint64_t>(small)});
  }
  static Big two_to(int power) { return power == 0 ? of(1) : of(2) * two_to(power - 1); }
  static const Big& radix() {
    static const Big value = two_to(384);
    return value;
  }

  friend Big operator+(const Big& a, const Big& b) { return apply(BN_mod_add, a, b); }
  friend Big operator-(const Big& a, const Big& b) { return apply(BN_mod_sub, a, b); }
  friend Big operator*(const Big& a, const Big& b) { return apply(BN_mod_mul, a, b); }
  friend Big operator*(int factor, const Big& a) { return of(factor) * a; }
  friend Big invert(const Big& a) { return apply(BN_mod_exp, a, of(-2)); }

  [[nodiscard]] Integer words() const {
    Integer words{};
    BN_bn2lebinpad(n_.get(), reinterpret_cast<unsigned char*>(words.data()), sizeof words);
    return words;
  }
  [[nodiscard]] Integer row() const { return (*this * radix()).words(); }

 private:
  template <class Function>
  static Big apply(Function function, const Big& a, const Big& b) {
    static const std::shared_ptr<BN_CTX> context(BN_CTX_new(), BN_CTX_free);
    static const Big p(core::prime::kPrime);
    Big result;
    function(result.n_.get(), a.n_.get(), b.n_.get(), p.n_.get(), context.get());
    return result;
  }

  std::shared_ptr<BIGNUM> n_;
};

// Small ones, and those whose limbs are all ones, or nearly p, in the Montgomery form of each radix.
std::vector<Big> edge_values() {
  std::vector<Big> values{Big(), Big::of(1), Big::of(-1), invert(Big::of(2))};
  for (const int radix : {384, 392, 416}) {
    const Big unit = invert(Big::two_to(radix));
    for (const Big& limbs : {Big::two_to(380) - Big::of(1), Big::of(-1), Big::of(1)})
      values.push_back(limbs * unit);
  }
  std::mt19937_64 random(1);
  while (values.size() < 17)
    values.push_back(Big({random(), random(), random(), random(), random(), random()}) + Big());
  return values;
}

class PrimeField : public BackendTest {
 protected:
  // `program` takes two elements. `expected` gives the elements that it must store.
  template <class Expected>
  void expect_on_all_pairs(const core::Program& program, const Expected& expected) {
    const std::vector<Big> values = edge_values();
    host::Table inputs(2 * kWords);
    std::vector<std::vector<Big>> wanted;
    for (const Big& a : values) {
      for (const Big& b : values) {
        const core::Row row = inputs.append();
        std::ranges::copy(b.row(), std::ranges::copy(a.row(), row.begin()).out);
        wanted.push_back(expected(a, b));
      }
    }
    const host::Table outputs = runner_.run(diagnostic(program), {inputs.all()});
    for (std::size_t item = 0; item < wanted.size(); ++item) {
      for (std::size_t i = 0; i < wanted[item].size(); ++i)
        ASSERT_TRUE(std::ranges::equal(outputs[item].subspan(i * kWords, kWords), wanted[item][i].row()))
            << item << " " << i;
    }
  }

  template <std::size_t kResults, class Formula>
  static core::Program record(const Formula& formula) {
    const auto body = [&](core::prime::Output out, Inputs in) {
      const auto [a, b] = core::prime::read<std::array<Element, 2>>(in[0]);
      core::prime::write(out, formula(a, b));
    };
    return core::prime::record(body, kResults * kWords, {2 * kWords});
  }
};

std::pair<Big, Big> complex_product(const Big& a, const Big& b, const Big& c, const Big& d) {
  return {a * c - b * d, a * d + b * c};
}

// Long chains of sums, multiples and products, which leave the recorder to keep the bounds.
template <class F>
std::array<F, 6> random_formula(const F& a, const F& b, unsigned seed) {
  std::mt19937 random(seed);
  std::array<F, 6> v{a, b, a + b, a * b, a - b, b * b};
  for (int step = 0; step < 150; ++step) {
    const std::array<F, 4> x{v[random() % 6], v[random() % 6], v[random() % 6], v[random() % 6]};
    const std::size_t target = random() % 6;
    switch (random() % 8) {
      case 0: v[target] = x[0] * x[1]; break;
      case 1: v[target] = (2 * static_cast<int>(random() % 128) - 127) * x[0]; break;
      case 2: std::tie(v[target], v[(target + 1) % 6]) = complex_product(x[0], x[1], x[2], x[3]); break;
      case 3: std::tie(v[target], v[(target + 1) % 6]) = complex_product(x[0], x[1], x[0], x[1]); break;
      case 4: v[target] = v[target] - x[0] - x[1]; break;
      case 5: v[target] = v[target] + 3 * (x[0] * x[1]); break;
      default: v[target] = v[target] + x[0];
    }
  }
  return v;
}

TEST_P(PrimeField, AnyFormulaIsRight) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    expect_on_all_pairs(
        record<6>([&](const Element& a, const Element& b) { return random_formula(a, b, seed); }),
        [&](const Big& a, const Big& b) {
          const std::array results = random_formula(a, b, seed);
          return std::vector(results.begin(), results.end());
        });
  }
}

TEST_P(PrimeField, InvertsAndTests) {
  const auto formula = [](const Element& a, const Element& b) {
    return std::array{invert(a), select(is_zero(a - b), a, Element::one()), select(is_odd(a + b), a, b)};
  };
  expect_on_all_pairs(record<3>(formula), [](const Big& a, const Big& b) {
    return std::vector{invert(a), a.words() == b.words() ? a : Big::of(1),
                       (a + b).words()[0] % 2 != 0 ? a : b};
  });
}

TEST_P(PrimeField, LoopStateStaysBounded) {
  const auto formula = [](const Element& a, const Element& b) {
    return core::prime::along_bits(
        0xC0000000000000A5, a, [&](const Element& t) { return 100 * t - b; },
        [&](const Element& t) { return t - 27 * a; });
  };
  expect_on_all_pairs(record<1>(formula), [](const Big& a, const Big& b) {
    Big t = a;
    for (int bit = 62; bit >= 0; --bit) t = 100 * t - b - ((0xC0000000000000A5 >> bit & 1) != 0 ? 27 : 0) * a;
    return std::vector{t};
  });
}

// By hand, since the recorder's own programs stay well inside the limits.
TEST_P(PrimeField, KernelsHoldWhatTheLimitsAllow) {
  static_assert(LazyLimits::kProducts == 9 && LazyLimits::kFactors == 127 && LazyLimits::kElement == 32);
  core::Recorder r(core::shape_of(core::FieldId::kGfp381), {2 * kWords}, {8 * kWords});
  const int a = r.emit({.op = Op::kLoad});
  const int b = r.emit({.op = Op::kLoad, .value = kWords});
  const auto plus_p = [&](int x, int count) {
    return r.emit({.op = Op::kCombine, .value = count, .factor = {1}}, {x});
  };
  const auto nine = [&](int x, int y) {
    const int w = r.emit({.op = Op::kProduct}, {x, y});
    const int three = r.emit({.op = Op::kWideSum, .step = 3}, {w, w, w});
    return r.emit({.op = Op::kWideSum, .step = 3}, {three, three, three});
  };
  const int aa = nine(plus_p(a, 15), plus_p(a, 16));
  const int bb = nine(b, b);
  const int big_a = plus_p(a, 30);
  const int big_b = plus_p(b, 30);
  const int square = r.emit({.op = Op::kComplexProduct}, {big_a, big_b});
  const int product = r.emit({.op = Op::kComplexProduct}, {big_a, big_b, big_b, big_a});
  const std::array results{
      r.emit({.op = Op::kReduce, .step = 1}, {aa}),
      r.emit({.op = Op::kReduce, .value = 1}, {aa}),
      r.emit({.op = Op::kReduce, .value = 1, .step = 1}, {bb, aa}),
      r.emit({.op = Op::kReduce, .value = 1, .step = 2}, {square + 1, square, product + 1}),
      r.emit({.op = Op::kCombine, .value = 141, .step = 1, .factor = {-127}}, {a}),
      r.emit({.op = Op::kCombine, .value = LazyLimits::kOffset, .step = 1, .factor = {55, -72}}, {big_a, b}),
      r.emit({.op = Op::kSquare, .value = 2}, {big_a}),
      big_b};
  for (int word = 0; const int result : results)
    r.emit({.op = Op::kStore, .value = std::exchange(word, word + kWords)}, {result});
  expect_on_all_pairs(r.finish(), [](const Big& x, const Big& y) {
    return std::vector{9 * x * x, -9 * x * x,      9 * (y * y - x * x), 2 * y * (x - y),
                       -127 * x,  55 * x - 72 * y, x * x * x * x,       y};
  });
}

PAIRSLICE_ON_EVERY_BLS_BACKEND(PrimeField);

TEST(Ledger, RefusesAValuePastTheLimits) {
  core::Recorder recorder(core::shape_of(core::FieldId::kGfp381), {kWords}, {kWords});
  core::prime::Ledger ledger(recorder);
  const int id = ledger.emit({.op = Op::kLoad}, {}, {LazyLimits::kElement});
  EXPECT_THROW(ledger.value(Element{{{{id, 100}}}, 1}), std::logic_error);
  EXPECT_THROW(ledger.vouch(id, {LazyLimits::kElement + 1}), std::logic_error);
  EXPECT_THROW(ledger.vouch(id, {1, 0, LazyLimits::kProducts + 1, 0}), std::logic_error);
  EXPECT_THROW(ledger.vouch(id, {1, LazyLimits::kRadix + 1, 1, 1}), std::logic_error);
}

TEST(Ledger, ReducesLazily) {
  const auto& code = core::bls12_381::curve().pairing.multiply.instructions;
  EXPECT_EQ(std::ranges::count(code, Op::kComplexProduct, &core::Instruction::op), 18);
  EXPECT_EQ(std::ranges::count(code, Op::kReduce, &core::Instruction::op), 18);
}

}  // namespace
}  // namespace pairslice::test
