// Every prime field on every back end against OpenSSL's integers, and lazy reduction at its limits.
#include <openssl/bn.h>

#include <cfenv>
#include <random>

#include "core/curve/bls12_381/curve.hpp"
#include "core/curve/bn254/curve.hpp"
#include "core/field/prime/power.hpp"
#include "core/field/prime/recording.hpp"
#include "tests/support/backends.hpp"

namespace pairslice::test {
namespace {

using core::Op;
using core::prime::Element;
using core::prime::Integer;
using core::prime::LazyLimits;
using Inputs = std::span<const core::prime::Input>;

// An integer modulo the p of the field under test.
class Big {
 public:
  static inline const core::prime::PrimeField* field = nullptr;

  explicit Big(const Integer& words = {})
      : n_(BN_lebin2bn(reinterpret_cast<const unsigned char*>(words.data()), sizeof words, nullptr),
           BN_free) {}

  static Big of(int small) {
    return small < 0 ? Big() - of(-small) : Big({static_cast<std::uint64_t>(small)});
  }
  static Big two_to(int exponent) { return power(of(2), of(exponent)); }

  friend Big operator+(const Big& a, const Big& b) { return apply(BN_mod_add, a, b); }
  friend Big operator-(const Big& a, const Big& b) { return apply(BN_mod_sub, a, b); }
  friend Big operator*(const Big& a, const Big& b) { return apply(BN_mod_mul, a, b); }
  friend Big operator*(int factor, const Big& a) { return of(factor) * a; }
  friend Big invert(const Big& a) { return power(a, of(-2)); }
  static Big power(const Big& a, const Big& exponent) { return apply(BN_mod_exp, a, exponent); }

  [[nodiscard]] Integer words() const {
    Integer words{};
    BN_bn2lebinpad(n_.get(), reinterpret_cast<unsigned char*>(words.data()), sizeof words);
    return words;
  }
  [[nodiscard]] Integer row() const {
    Integer half{};
    core::flip(half, std::size_t{32} * field->words, true);
    return (*this * Big(half) * Big(half)).words();
  }

 private:
  template <class Function>
  static Big apply(Function function, const Big& a, const Big& b) {
    static const std::shared_ptr<BN_CTX> context(BN_CTX_new(), BN_CTX_free);
    Big result;
    function(result.n_.get(), a.n_.get(), b.n_.get(), Big(field->p).n_.get(), context.get());
    return result;
  }

  std::shared_ptr<BIGNUM> n_;
};

// Small ones, and those whose limbs are all ones, or in one half only, or nearly p, in the Montgomery form of
// each radix.
std::vector<Big> edge_values() {
  const core::prime::PrimeField& field = *Big::field;
  const auto [wide, narrow, doubles] = field.limbs;
  std::vector<Big> values{Big(), Big::of(1), Big::of(-1), invert(Big::of(2))};
  for (const int radix :
       {64 * field.words, narrow.bits * narrow.count, wide.bits * wide.count, doubles.bits * doubles.count}) {
    const Big unit = invert(Big::two_to(radix));
    for (const Big& limbs :
         {Big::two_to(field.bits - 1) - Big::of(1), Big::of(-1), Big::of(1),
          Big::two_to(radix / 2) - Big::of(1), Big::two_to(field.bits - 1) - Big::two_to(radix / 2)})
      values.push_back(limbs * unit);
  }
  std::mt19937_64 random(1);
  // The radices of a field may be the same.
  std::ranges::sort(values, {}, &Big::words);
  const auto same = [](const Big& a, const Big& b) { return a.words() == b.words(); };
  values.erase(std::unique(values.begin(), values.end(), same), values.end());
  for (int i = 0; i < 2; ++i)
    values.push_back(Big({random(), random(), random(), random(), random(), random()}) + Big());
  return values;
}

std::vector<std::uint64_t> first_words(const Integer& n) {
  return {n.begin(), n.begin() + Big::field->words};
}

class PrimeField : public testing::TestWithParam<std::string> {
 protected:
  // Runs the check with each field as Big::field.
  template <class Check>
  static void in_every_field(const Check& check) {
    for (const core::prime::PrimeField& field : core::prime::kFields) {
      SCOPED_TRACE(field.name);
      Big::field = &field;
      check(field);
    }
  }

  // `program` takes two elements. `expected` gives the elements that it must store.
  template <class Expected>
  void expect_on_all_pairs(const core::Program& program, const Expected& expected) {
    const std::size_t words = Big::field->words;
    const std::vector<Big> values = edge_values();
    host::Table inputs(2 * words);
    std::vector<std::vector<Big>> wanted;
    for (const Big& a : values) {
      for (const Big& b : values) {
        std::copy_n(b.row().begin(), words, std::copy_n(a.row().begin(), words, inputs.append().begin()));
        wanted.push_back(expected(a, b));
      }
    }
    host::Table outputs(program.output_words[0], inputs.size());
    const core::InputPort in = inputs.all().port;
    const core::OutputPort out = outputs.output();
    const core::Program unguarded = diagnostic(program);
    const std::size_t lanes = backend_->lanes(program.field);
    ASSERT_NE(lanes, 0);
    for (std::size_t first = 0; first < inputs.size(); first += lanes)
      backend_->run(unguarded, {&in, &out, first, std::min(lanes, inputs.size() - first), 0});
    for (std::size_t item = 0; item < wanted.size(); ++item) {
      for (std::size_t i = 0; i < wanted[item].size(); ++i)
        ASSERT_TRUE(
            std::ranges::equal(outputs[item].subspan(i * words, words), first_words(wanted[item][i].row())))
            << item << " " << i;
    }
  }

  template <std::size_t kResults, class Formula>
  static core::Program record(const Formula& formula) {
    const auto body = [&](core::prime::Output out, Inputs in) {
      const auto [a, b] = core::prime::read<std::array<Element, 2>>(in[0]);
      core::prime::write(out, formula(a, b));
    };
    const std::size_t words = Big::field->words;
    return core::prime::record(Big::field->id, body, kResults * words, {2 * words});
  }

  std::shared_ptr<host::Backend> backend_ = make_backend(GetParam());
};

Big materialize(const Big& wide, const Big& addend) { return wide + addend; }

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
    switch (random() % 9) {
      case 0: v[target] = x[0] * x[1]; break;
      case 1: v[target] = (2 * static_cast<int>(random() % 128) - 127) * x[0]; break;
      case 2: std::tie(v[target], v[(target + 1) % 6]) = complex_product(x[0], x[1], x[2], x[3]); break;
      case 3: std::tie(v[target], v[(target + 1) % 6]) = complex_product(x[0], x[1], x[0], x[1]); break;
      case 4: v[target] = v[target] - x[0] - x[1]; break;
      case 5: v[target] = v[target] + 3 * (x[0] * x[1]); break;
      case 6: v[target] = materialize(x[0], -2 * x[1]); break;
      default: v[target] = v[target] + x[0];
    }
  }
  return v;
}

TEST_P(PrimeField, AnyFormulaIsRight) {
  in_every_field([&](const auto& /*field*/) {
    for (unsigned seed = 0; seed < 3; ++seed) {
      expect_on_all_pairs(
          record<6>([&](const Element& a, const Element& b) { return random_formula(a, b, seed); }),
          [&](const Big& a, const Big& b) {
            const std::array results = random_formula(a, b, seed);
            return std::vector(results.begin(), results.end());
          });
    }
  });
}

TEST_P(PrimeField, InvertsAndTests) {
  const auto formula = [](const Element& a, const Element& b) {
    return std::array{invert(a), select(is_zero(a - b), a, Element::one()), select(is_odd(a + b), a, b),
                      power(b, {0xF00D0135})};
  };
  in_every_field([&](const auto& /*field*/) {
    expect_on_all_pairs(record<4>(formula), [](const Big& a, const Big& b) {
      return std::vector{invert(a), a.words() == b.words() ? a : Big::of(1),
                         (a + b).words()[0] % 2 != 0 ? a : b, Big::power(b, Big({0xF00D0135}))};
    });
  });
}

// A program that links the library may have set any rounding mode, and must get it back.
TEST_P(PrimeField, IgnoresAndKeepsTheRoundingMode) {
  Big::field = &core::prime::kFields.front();
  const core::Program product = record<1>([](const Element& a, const Element& b) { return a * b; });
  for (const int mode : {FE_UPWARD, FE_TONEAREST}) {
    std::fesetround(mode);
    expect_on_all_pairs(product, [](const Big& a, const Big& b) { return std::vector{a * b}; });
    const volatile double tiny = 0x1p-60;
    EXPECT_EQ(1 + tiny > 1, mode == FE_UPWARD);
    EXPECT_EQ(1 - tiny, 1);
  }
}

TEST_P(PrimeField, LoopStateStaysBounded) {
  const core::prime::Digits digits = core::prime::signed_digits({0xC0000000000000A5, 0x1B7}, 2);
  const auto formula = [&](const Element& a, const Element& b) {
    return core::prime::along_digits(
        digits, a, [&](const Element& t) { return 100 * t - b; }, [&](int digit) { return digit * a; },
        [](const Element& t, const Element& term) { return t - 27 * term; });
  };
  in_every_field([&](const auto& /*field*/) {
    expect_on_all_pairs(record<1>(formula), [&](const Big& a, const Big& b) {
      Big t = a;
      for (const int digit : std::span(digits).subspan(1)) t = 100 * t - b - 27 * digit * a;
      return std::vector{t};
    });
  });
}

// Written out, since the recorder's own programs stay well inside the limits.
TEST_P(PrimeField, KernelsHoldWhatTheLimitsAllow) {
  in_every_field([&](const core::prime::PrimeField& field) {
    const LazyLimits& limits = field.limits;
    const std::size_t words = field.words;
    core::Recorder r(core::shape_of(field.id), {2 * words}, {9 * words});
    const int a = r.emit({.op = Op::kLoad});
    const int b = r.emit({.op = Op::kLoad, .value = field.words});
    const auto below = [&](int x, int most) {
      return r.emit({.op = Op::kCombine, .value = most - 2, .factor = {1}}, {x});
    };
    const int big_a = below(a, limits.operand);
    const int big_b = below(b, limits.operand);
    const int huge_a = below(a, limits.element);
    const int aa = r.emit({.op = Op::kProduct}, {big_a, big_a});
    const int ab = r.emit({.op = Op::kProduct}, {big_a, big_b});
    const int square = r.emit({.op = Op::kComplexProduct}, {big_a, big_b});
    const int product = r.emit({.op = Op::kComplexProduct}, {big_a, big_b, big_b, big_a});
    const auto n = static_cast<std::int8_t>(limits.products);
    const auto minus_n = static_cast<std::int8_t>(-n);
    const auto half = static_cast<std::int8_t>(n / 2);
    const auto reduce = [&](std::int8_t k, int x, std::int8_t l, int y) {
      return r.emit({.op = Op::kReduce,
                     .trims = true,
                     .value = LazyLimits::kOffset,
                     .step = 2,
                     .factor = {k, l, 100, -27}},
                    {x, y, a, b});
    };
    const int shared = r.emit({.op = Op::kWideSum, .factor = {n, minus_n}}, {aa, ab});
    const std::array results{
        reduce(n, aa, minus_n, ab),
        reduce(half, product + 1, static_cast<std::int8_t>(-half), square + 1),
        reduce(half, square, static_cast<std::int8_t>(-half), product),
        r.emit({.op = Op::kReduce, .trims = true, .value = LazyLimits::kOffset, .step = 1, .factor = {-1}},
               {shared}),
        r.emit({.op = Op::kCombine, .trims = true, .value = 141, .factor = {-127}}, {a}),
        r.emit({.op = Op::kCombine, .trims = true, .value = LazyLimits::kOffset, .factor = {55, -72}},
               {huge_a, b}),
        r.emit({.op = Op::kCombine, .trims = true, .value = 1, .factor = {1, -1}}, {b, b}),
        r.emit({.op = Op::kSquare, .value = 2}, {big_a}),
        huge_a};
    for (int word = 0; const int result : results)
      r.emit({.op = Op::kStore, .value = std::exchange(word, word + field.words)}, {result});
    expect_on_all_pairs(r.finish(), [&](const Big& x, const Big& y) {
      const Big rest = 100 * x - 27 * y;
      return std::vector{n * x * (x - y) + rest,
                         half * (x - y) * (x - y) + rest,
                         half * (x * x - y * y) + rest,
                         n * x * (y - x),
                         -127 * x,
                         55 * x - 72 * y,
                         Big(),
                         x * x * x * x,
                         x};
    });
  });
}

PAIRSLICE_ON_EVERY_BLS_BACKEND(PrimeField);
INSTANTIATE_TEST_SUITE_P(Across, PrimeField, testing::ValuesIn(horizontal_names()),
                         [](const auto& instance) { return instance.param; });

TEST(Modulus, GivesItsConstants) {
  for (const core::prime::PrimeField& field : core::prime::kFields) {
    Big::field = &field;
    const std::shared_ptr<BIGNUM> p(
        BN_lebin2bn(reinterpret_cast<const unsigned char*>(field.p.data()), sizeof field.p, nullptr),
        BN_free);
    EXPECT_EQ(BN_check_prime(p.get(), nullptr, nullptr), 1) << field.name;
    EXPECT_EQ(field.inverse * field.p[0] + 1, 0);
    for (const Big& value : edge_values()) {
      EXPECT_EQ(field.residue(value.words()).words, value.row());
      EXPECT_EQ(field.integer({value.row()}), value.words());
    }
  }
}

TEST(Digits, StandForTheirNumber) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 300; ++round) {
    const Integer n{round < 64 ? round + 1 : random(), round < 128 ? 0 : random() >> round % 64};
    for (const auto recode : {core::prime::window_digits, core::prime::signed_digits}) {
      const int width = 1 + round % 6;
      Integer sum{};
      for (const int digit : recode(n, width)) {
        ASSERT_TRUE(digit == 0 || (digit % 2 != 0 && std::abs(digit) < 1 << width));
        sum = core::prime::plus(core::prime::times(sum, 2), digit);
      }
      ASSERT_EQ(sum, n);
    }
  }
}

TEST(Ledger, RefusesAValuePastTheLimits) {
  for (const core::prime::PrimeField& field : core::prime::kFields) {
    const LazyLimits& limits = field.limits;
    core::Recorder recorder(core::shape_of(field.id), {6}, {6});
    core::prime::Ledger ledger(recorder, field);
    const int id = ledger.emit({.op = Op::kLoad}, {}, {1.0 * limits.element});
    EXPECT_THROW(ledger.value(Element{{{{id, 127}}}, 1}), std::logic_error);
    EXPECT_THROW(ledger.vouch(id, {limits.element + 1.0}), std::logic_error);
    EXPECT_THROW(ledger.vouch(id, {1, 0, limits.products + 1, 0}), std::logic_error);
    EXPECT_THROW(ledger.vouch(id, {1, 1.0 * LazyLimits::kOffset * limits.radix, 1, 1}), std::logic_error);
    EXPECT_THROW(ledger.constant(field.p), std::logic_error);
  }
}

TEST(Ledger, ReducesAsLazilyAsTheFieldAllows) {
  const auto count = [](const core::Curve& curve, Op op) {
    return std::ranges::count(curve.pairing.multiply.listing().instructions, op, &core::Instruction::op);
  };
  EXPECT_EQ(count(core::bls12_381::curve(), Op::kComplexProduct), 18);
  EXPECT_EQ(count(core::bls12_381::curve(), Op::kReduce), 18);
  EXPECT_EQ(count(core::bn254::curve(), Op::kReduce), 12);
}

}  // namespace
}  // namespace pairslice::test
