#include <gtest/gtest.h>

#include "core/curve/ss2/curve.hpp"
#include "core/field/recording.hpp"

namespace pairslice::core::recording {
namespace {

constexpr FieldId kField = FieldId::kGf2m1223;

static_assert(!std::is_constructible_v<bool, Mask>, "an algorithm must not be able to branch on a mask");

TEST(Recorder, RefusesAValueThatLeavesItsLoop) {
  const auto body = [](Output out, Input in) {
    Element outside = in.element(0);
    repeat(3, outside, [&](const Element& state, Iteration /*i*/) {
      outside = outside * state;
      return state;
    });
    out.element(0, outside);
  };
  EXPECT_THROW(record(kField, body, 20, 20), std::logic_error);
}

TEST(Recorder, MergesSumsAndDropsUnusedWork) {
  const auto body = [](Output out, Input in) {
    const Element a = in.element(0);
    const Element b = in.element(20);
    static_cast<void>(a * b);
    out.element(0, a + b + root(a) + Element::one() + b * Element::one() + a * Element::zero());
  };
  const OperationCounts counts = count_operations(record(kField, body, 20, 40));
  EXPECT_EQ(counts.multiplications, 0);
  EXPECT_EQ(counts.linear, 2);
}

TEST(Recorder, ReusesSlots) {
  const auto body = [](Output out, Input in) {
    Element a = in.element(0);
    for (int i = 0; i < 100; ++i) a = a * root(a);
    out.element(0, a);
  };
  EXPECT_EQ(record(kField, body, 20, 20).listing().element_slots, 2);
}

TEST(Recorder, CountsTheWorkOfTheCurvePrograms) {
  const Curve& curve = ss2::curve();
  EXPECT_EQ(count_operations(curve.pairing.miller_loop).multiplications, 1 + 306 * 10);
  EXPECT_EQ(count_operations(curve.g1.add).multiplications, 12);
  EXPECT_EQ(count_operations(curve.g1.scalar_mul, 32).multiplications, 32 * 9);  // mixed additions
}

TEST(Recorder, FusesOnlyProductsInTheTower) {
  const Curve& curve = ss2::curve();
  EXPECT_EQ(curve.g1.add.listing().fused, nullptr);
  const Gates kinds{.gather = 1000, .spread = 1, .tower_product = 1000000, .multiply = 1000000000};
  EXPECT_EQ(count_gates(curve.pairing.multiply, kinds), 1004008);
  EXPECT_EQ(count_gates(curve.pairing.miller_loop, kinds), 306 * std::size_t{2001004008} + kinds.multiply);
  EXPECT_EQ(count_operations(curve.pairing.multiply).saved_by_fusing, 9 - 4);
}

}  // namespace
}  // namespace pairslice::core::recording
