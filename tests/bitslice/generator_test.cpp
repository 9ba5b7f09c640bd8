#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "bitslice/generator/schedule.hpp"
#include "bitslice/generator/simulate.hpp"
#include "bitslice/generator/verify.hpp"

namespace pairslice::generator {
namespace {

constexpr std::array<Machine, 7> kMachines{{{4, true, true},
                                            {16, true, false},
                                            {32, false, false},
                                            {32, true, true},
                                            {4, true, true, false, 2},
                                            {16, true, false, false, 2},
                                            {32, false, false, false, 2}}};

void expect_legal(const Listing& listing, const Machine& machine) {
  for (const Step& step : listing.steps) {
    ASSERT_LT(step.target.reg, machine.registers);
    if (step.kind != StepKind::kGate) continue;
    const int arity = arity_of(step.gate);
    const auto in_memory = std::count_if(step.sources.begin(), step.sources.begin() + arity,
                                         [](const Operand& o) { return o.reg < 0; });
    ASSERT_LE(in_memory, machine.memory_operands ? 1 : 0);
  }
}

TEST(Generator, LeavesOfEverySizeMultiply) {
  for (const Machine& machine : kMachines) {
    for (int size = 1; size <= 41; size += size < 12 ? 1 : 7) {
      const Listing leaf = schedule(leaf_circuit(size, 5), machine);
      expect_legal(leaf, machine);
      EXPECT_NO_THROW(verify_leaf(leaf, size, machine.planes)) << size;
    }
  }
}

TEST(Generator, StagesOfEveryDepthMultiply) {
  for (const Machine& machine : kMachines) {
    for (int levels = 1; levels <= 4; ++levels) {
      const Stage stage{levels, 3};
      const Expansion expansion = expand_circuit(stage);
      EXPECT_NO_THROW(verify_stage(stage, schedule(expansion.circuit, machine), expansion.factors,
                                   schedule(combine_circuit(stage), machine), machine.planes));
    }
  }
}

// Bernstein's recurrence M(2n) = 3 M(n) + 7n - 3, from the schoolbook M(5) = 41.
TEST(Generator, MeetsTheRefinedKaratsubaGateCount) {
  EXPECT_EQ(leaf_circuit(5, 5).gate_count(), 41);
  EXPECT_EQ(leaf_circuit(10, 5).gate_count(), 155);
  EXPECT_EQ(leaf_circuit(40, 5).gate_count(), 1733);
}

TEST(Generator, VerificationCatchesAWrongGate) {
  Listing leaf = schedule(leaf_circuit(20, 5), kMachines[1]);
  std::ranges::find(leaf.steps, GateKind::kAnd, &Step::gate)->gate = GateKind::kXor;
  EXPECT_THROW(verify_leaf(leaf, 20), std::logic_error);
}

TEST(Generator, VerificationCatchesASumInPlaceOfADifference) {
  Circuit circuit = leaf_circuit(8, 4);
  std::ranges::find(circuit.gates, true, &Gate::subtracts)->subtracts = false;
  EXPECT_THROW(verify_leaf(schedule(circuit, kMachines[5]), 8, 2), std::logic_error);
}

// Rows may be zero, repeated or a plain copy, and outputs overwrite inputs.
TEST(Generator, LinearMapsWorkInPlace) {
  std::mt19937 random(1);
  for (const Machine& machine : kMachines) {
    const int p = machine.planes + 1;
    for (const int size : {1, 2, 2, 3, 3, 3, 4, 4, 9}) {
      Matrix matrix{p, std::vector(size, Vector(size))};
      Vector input(size);
      const auto draw = [&] { return static_cast<int>(random() % p); };
      for (Vector& row : matrix.rows) std::ranges::generate(row, draw);
      Library library(machine);
      const std::vector<Address> places = strided({kOut, 0}, size);
      const RoutineId map = library.linear("map", matrix, places, places, {{}});
      expect_legal(library[map].listing, machine);

      const auto sliced = [&](const Vector& values) {
        Words words;
        for (const int value : values) {
          for (int plane = 0; plane < machine.planes; ++plane) words.push_back(value > plane ? ~0ULL : 0);
        }
        return words;
      };
      for (int trial = 0; trial < 8; ++trial) {
        std::ranges::generate(input, draw);
        Words words = sliced(input);
        Words work(library[map].work_words + 1);
        run(library, map, {words, words, words, work});
        ASSERT_NO_THROW(require_equal(words, sliced(matrix(input)), machine.planes)) << size;
      }
    }
  }
}

TEST(Generator, ASingularMatrixHasNoInverse) {
  EXPECT_EQ(inverse({3, {{2, 1}, {0, 1}}}).rows, (std::vector<Vector>{{2, 1}, {0, 1}}));
  EXPECT_THROW(inverse({3, {{2, 1}, {1, 2}}}), std::logic_error);
}

TEST(Generator, VerificationCatchesAWrongTransform) {
  for (const Machine& machine : {kMachines[0], kMachines[6]}) {
    Library library(machine);
    const Transform good = machine.planes == 1 ? binary_transform(library) : ternary_transform(library);
    EXPECT_NO_THROW(verify_transform(library, good));
    for (const auto part : {&Transform::spread, &Transform::multiply, &Transform::multiply_in_tower}) {
      Routine routine = library[good.*part];
      routine.calls.pop_back();
      Transform bad = good;
      bad.*part = library.sequence("short", routine.calls, routine.own_work, routine.columns);
      EXPECT_THROW(verify_transform(library, bad), std::logic_error);
    }
  }
}

TEST(Generator, NormalBasesOfEveryDegreeMultiply) {
  for (const int degree : {3, 5, 11, 23, 29, 53, 89})
    EXPECT_NO_THROW(verify_normal_maps(normal_maps(degree, degree + 1, kMachines[3]), degree, degree + 1));
  EXPECT_THROW(normal_indices(43), std::logic_error);
}

TEST(Generator, VerificationCatchesAWrongMap) {
  NormalMaps maps = normal_maps(41, 42, kMachines[1]);
  std::ranges::find(maps.reduce.steps, StepKind::kGate, &Step::kind)->gate = GateKind::kAnd;
  EXPECT_THROW(verify_normal_maps(maps, 41, 42), std::logic_error);
  const PolynomialMaps trinomial = polynomial_maps({41, 3, 0}, kMachines[1]);
  EXPECT_NO_THROW(verify_polynomial_maps(trinomial, {41, 3, 0}));
  EXPECT_THROW(verify_polynomial_maps(trinomial, {41, 20, 0}), std::logic_error);
}

}  // namespace
}  // namespace pairslice::generator
