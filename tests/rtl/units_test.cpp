// Each unit of the processor against the scalar field, at the widths that this program is built for.
#include "core/curve/ss2/curve.hpp"
#include "tests/rtl/trial.hpp"
#include "tests/support/data.hpp"

namespace pairslice::test {
namespace {

using core::recording::Iteration;
using core::recording::Mask;

class RtlUnits : public testing::TestWithParam<std::unique_ptr<rtl::Pins> (*)()> {
 protected:
  template <class Body>
  void expect_right(const Body& body, const Words& rows = seeded_and_edge_rows(), std::size_t bound = 0) {
    expect_as_scalar(driver_, record(body), rows, bound);
  }

  std::unique_ptr<rtl::Pins> pins_ = GetParam()();
  rtl::Driver driver_{*pins_};
};

TEST_P(RtlUnits, Multiply) {
  expect_right([](Output out, Input in) { out.element(0, in.element(0) * in.element(kWords)); });
}

TEST_P(RtlUnits, MultiplyBackToBack) {
  expect_right(
      [](Output out, Input in) {
        std::array<Element, 4> x;
        for (int i = 0; i < 4; ++i) x[i] = in.element(i * kWords);
        for (int i = 0; i < 4; ++i) out.element(i * kWords, x[i] * x[i] + x[i] * x[(i + 1) % 4]);
      },
      random_rows(8, 3));
}

TEST_P(RtlUnits, SquareAndRoot) {
  expect_right([](Output out, Input in) {
    const Element a = in.element(0);
    out.element(0, root(a));
    for (int count = 1; count <= 3; ++count) out.element(count * kWords, frobenius(a, count));
  });
  for (const int count : {4, 612, kDegree})
    expect_right([=](Output out, Input in) { out.element(0, frobenius(in.element(0), count)); },
                 random_rows(2, 4));
}

TEST_P(RtlUnits, Add) {
  expect_right([](Output out, Input in) {
    const Element a = in.element(0);
    const Element b = in.element(kWords);
    out.element(0, a + b);
    out.element(kWords, b + in.element(2 * kWords) + in.element(3 * kWords) + a + Element::one());
    out.element(2 * kWords, Element::one());
    out.element(3 * kWords, Element::zero());
  });
}

TEST_P(RtlUnits, Masks) {
  expect_right([](Output out, Input in) {
    const Element a = in.element(0);
    const Mask m = in.bit(kBits + 63);
    const Mask n = in.bit(kBits + 64);
    out.element(0, select(m, a, in.element(kWords)));
    int place = kBits + 58;
    for (const Mask& mask : {is_zero(a), m & ~n, m | n, m ^ n, ~Mask{}}) out.bit(place++, mask);
    for (int i = 1; const int power : {0, 611, kDegree - 1}) {
      out.element(i++ * kWords, add_monomial(a, n, power));
      out.bit(place++, coefficient(a, power));
    }
  });
}

TEST_P(RtlUnits, Loops) {
  for (const int count : {0, 1, 2, 7, 67}) {
    for (const int given : {count, core::kRunTimeBound}) {
      expect_right(
          [=](Output out, Input in) {
            const Element b = in.element(kWords);
            const Element a = repeat(given, in.element(0), [=](const Element& x, Iteration i) {
              return add_monomial(x * b, in.bit(kBits + 3, i), 5);
            });
            out.element(0,
                        repeat(given, a, [=](const Element& x, Iteration /*i*/) { return root(x) * a + b; }));
          },
          random_rows(2, 5), count);
    }
  }
}

TEST_P(RtlUnits, Pair) {
  const core::Curve& curve = core::ss2::curve();
  const rtl::PairingCycles cycles = rtl::count_pairing_cycles(*pins_, curve);
  const Bytes value = curve.pairing.serialize(cycles.value);
  EXPECT_EQ(to_hex(value), find_vector("pair.jsonl", "generator").at("expect.gt"));
  // The Miller loop keeps the multiplier busy for 19 cycles in 20, unless single issue is what bounds it.
  const std::size_t busy = core::count_operations(curve.pairing.miller_loop).multiplications *
                           rtl::timing_of(pins_->width()).interval;
  EXPECT_GT(cycles.miller_loop, busy);
  if (pins_->width() <= rtl::kDefaultWidth) {
    EXPECT_LT(cycles.miller_loop, busy * 20 / 19);
  }
}

INSTANTIATE_TEST_SUITE_P(At, RtlUnits, testing::Values(PAIRSLICE_SIMULATIONS),
                         [](const auto& instance) { return std::to_string(instance.param()->width()); });

}  // namespace
}  // namespace pairslice::test
