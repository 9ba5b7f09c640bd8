// The microcode compiler, on random programs and on ones that do not fit.
#include "kernels/rtl/compiler.hpp"

#include <numeric>

#include "core/curve/ss2/curve.hpp"
#include "tests/rtl/trial.hpp"

namespace pairslice::test {
namespace {

using State = std::array<Element, 4>;

// Applies random operations to a pool of values, and returns sums of the pool's.
State stir(const State& state, const Element& outside, std::mt19937_64& random) {
  std::vector<Element> pool(state.begin(), state.end());
  pool.push_back(outside);
  pool.resize(9, state[0]);
  const auto pick = [&]() -> Element& { return pool[random() % pool.size()]; };
  for (std::size_t left = random() % 24; left != 0; --left) {
    const Element a = pick();
    const Element b = pick();
    const Element c = pick();
    const int power = static_cast<int>(random() % kDegree);
    Element& target = pick();
    switch (random() % 7) {
      case 0: target = a + b + c + outside; break;
      case 1: target = frobenius(a, 1 + power % 30); break;
      case 2: target = root(a); break;
      case 3: target = select(coefficient(a, power) ^ is_zero(b), b, c); break;
      case 4: target = add_monomial(a, coefficient(b, 0), power); break;
      default: target = a * b;
    }
  }
  return {pool[1], pool[0] + pool[4], pool[3] + pool[5] + pool[6], pool[2] + pool[7] + pool[8]};
}

// Microcode that is scheduled for another width stalls more often, and must still be right.
class Mislabelled : public rtl::Pins {
 public:
  explicit Mislabelled(int width) : width_(width) {}
  [[nodiscard]] int width() const override { return width_; }
  Outputs tick(const Inputs& inputs) override { return processor_->tick(inputs); }

 private:
  int width_;
  std::unique_ptr<rtl::Pins> processor_ = rtl::simulate<rtl::kDefaultWidth>();
};

TEST(RtlCompiler, RandomProgramsMatchTheScalarBackEnd) {
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    SCOPED_TRACE(seed);
    const core::Program program = record([=](Output out, Input in) {
      std::mt19937_64 random(seed);
      State state;
      for (int i = 0; i < 4; ++i) state[i] = in.element(i * kWords);
      for (const int count : {static_cast<int>(seed % 5), core::kRunTimeBound}) {
        const Element outside = state[seed % 4] * state[0];
        state = repeat(count, stir(state, outside, random),
                       [&](const State& now, auto /*i*/) { return stir(now, outside, random); });
      }
      for (int i = 0; i < 4; ++i) out.element(i * kWords, state[i]);
    });
    Mislabelled pins(153 << seed % 3);
    rtl::Driver driver(pins);
    expect_as_scalar(driver, program, random_rows(1, seed), seed % 4);
  }
}

TEST(RtlCompiler, EveryProgramOfTheCurveFitsAtEveryWidth) {
  const core::Group& group = core::ss2::curve().g1;
  const core::Pairing& pairing = core::ss2::curve().pairing;
  for (const core::Program* program :
       {&group.decode, &group.map_to_curve, &group.scalar_mul, &group.add, &group.normalize,
        &pairing.miller_loop, &pairing.multiply, &pairing.final_exponentiation, &pairing.parts.head,
        &pairing.parts.skip, &pairing.parts.tail}) {
    for (const int width : {153, 306, 612}) EXPECT_NO_THROW(rtl::compile(*program, width));
  }
}

TEST(RtlCompiler, RefusesWhatDoesNotFit) {
  const auto compile = [](const auto& body) { return rtl::compile(record(body), rtl::kDefaultWidth); };
  const auto nested = [](Output out, Input in) {
    const auto inner = [](const Element& x, auto /*j*/) { return root(x); };
    out.element(0,
                repeat(2, in.element(0), [=](const Element& x, auto /*i*/) { return repeat(2, x, inner); }));
  };
  const auto long_chain = [](Output out, Input in) {
    Element x = in.element(0);
    for (std::size_t i = 0; i < rtl::kProgramWords; ++i) x = root(x);
    out.element(0, x);
  };
  const auto many_values = [](Output out, Input in) {
    std::vector<Element> roots{in.element(0)};
    while (roots.size() <= rtl::kRegisters) roots.push_back(root(roots.back()));
    out.element(0, std::accumulate(roots.begin(), roots.end(), roots.back(), std::multiplies<>()));
  };
  EXPECT_THROW(compile(nested), std::length_error);
  EXPECT_THROW(compile(long_chain), std::length_error);
  EXPECT_THROW(compile(many_values), std::length_error);
  EXPECT_THROW(rtl::encode(rtl::Command::kRun, 0, 1 << 14), std::length_error);
  EXPECT_THROW(rtl::compile(host::find_curve("ss3-509").g1.add, rtl::kDefaultWidth), std::invalid_argument);
}

}  // namespace
}  // namespace pairslice::test
