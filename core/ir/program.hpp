// A recorded algorithm: branch-free field operations with counted loops.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/ir/instruction.hpp"
#include "core/ir/kernel.hpp"

namespace pairslice::core {

// What the recorder and the optimiser need to know about a field.
struct FieldShape {
  FieldId id;
  int characteristic;
  std::size_t words;  // of an element in a row
};

// The sum of OpFacts::Cost over the instructions that one lane runs.
struct Census {
  std::size_t half_multiplications = 0;
  std::size_t linear = 0;
  std::size_t transfers = 0;
};

struct Program {
  FieldId field = FieldId::kGf2m1223;
  std::vector<Instruction> instructions;
  std::size_t element_slots = 0;
  std::size_t mask_slots = 0;
  std::size_t wide_slots = 0;
  std::vector<std::uint64_t> constants;
  std::vector<std::size_t> input_words;  // the row width of each port
  std::vector<std::size_t> output_words;
  bool diagnostic = false;  // no record's result depends on it, so a device may run it without canaries
  // The same, with each product in the tower as one operation; null if there is none.
  std::shared_ptr<const Program> fused;
  // What runs outside the loops with a run-time bound, and what each of their iterations adds.
  Census fixed_cost;
  Census iteration_cost;

  [[nodiscard]] Code code() const {
    return {instructions.data(), instructions.size(), element_slots,
            mask_slots,          wide_slots,          constants.data()};
  }
  [[nodiscard]] const Program& fused_form() const { return fused ? *fused : *this; }
};

// How often each instruction runs, in a launch with this bound.
std::vector<std::size_t> count_runs(const Program& program, std::size_t bound = 0);

// The operations that one lane executes.
struct OperationCounts {
  std::size_t multiplications = 0;  // in a prime field, a product and a reduction count as half of one each
  std::size_t linear = 0;           // passes over one element: sums, squarings, roots, selections
  std::size_t transfers = 0;        // elements loaded and stored
  std::size_t saved_by_fusing = 0;  // multiplications
};

// Fills in the costs of a program that is complete. The recorder does this, so that no launch has to.
void take_census(Program& program);
// This takes constant time, since it only reads the program's census.
OperationCounts count_operations(const Program& program, std::size_t bound = 0);

// Counts the gates of the program's fused form. Transposing rows, and operations on single words, are left
// out.
std::size_t count_gates(const Program& program, const Gates& gates);

}  // namespace pairslice::core
