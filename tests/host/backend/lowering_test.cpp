// What fusing and placing save a vertical kernel. The devices' own tests show that the results are right.
#include <gtest/gtest.h>

#include "core/ir/op_facts.hpp"
#include "host/backend/device/placement.hpp"
#include "host/backend/registry.hpp"

namespace pairslice::host::device {
namespace {

const core::Program& miller_loop() { return find_curve("bls12-381").pairing.affine_miller_loop; }

// The share of all reads and writes that go to scratch.
double far_share(const FusedProgram& program, const Placement& placement) {
  double all = 0;
  double far = 0;
  for (const Step& step : program.steps) {
    std::vector<int> values = step.results;
    for (const Operand& operand : step.operands) {
      for (const Term& term : operand) values.push_back(term.value);
    }
    for (const int value : values) {
      all += static_cast<double>(step.runs);
      far += placement.slots[value] < placement.local_slots ? 0 : static_cast<double>(step.runs);
    }
  }
  return far / all;
}

TEST(Fusion, AbsorbsSumsAndKeepsTheProgramsCost) {
  const FusedProgram fused = fuse_sums(miller_loop());
  std::size_t halves = 0;
  for (const Step& step : fused.steps) halves += step.runs * step.cost.half_multiplications;
  const auto expected = static_cast<double>(core::count_operations(miller_loop()).multiplications);
  EXPECT_NEAR(static_cast<double>(halves) / 2, expected, expected / 50)
      << "a cost may move into a loop, or out";
  const auto is_sum = [](core::Op op) { return op == core::Op::kSum || core::has_factors(op); };
  const auto before =
      std::ranges::count_if(miller_loop().listing().instructions, is_sum, &core::Instruction::op);
  const auto after = std::ranges::count_if(fused.steps, [&](const Step& step) { return is_sum(step.in.op); });
  EXPECT_LT(3 * after, 2 * before);
}

TEST(Placement, KeepsToLocalMemoryAndGivesItTheBusiestValues) {
  const FusedProgram fused = fuse_sums(miller_loop());
  EXPECT_EQ(far_share(fused, place_values(fused, 0)), 1);
  const Placement placement = place_values(fused, 18);
  EXPECT_EQ(placement.local_slots, 18);
  EXPECT_LT(far_share(fused, placement), 0.45);
  EXPECT_EQ(far_share(fused, place_values(fused, 1000)), 0);
}

}  // namespace
}  // namespace pairslice::host::device
