// A recorded algorithm: branch-free field operations with counted loops.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/instruction.hpp"
#include "core/kernel.hpp"

namespace pairslice::core {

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

  [[nodiscard]] Code code() const {
    return {instructions.data(), instructions.size(), element_slots,
            mask_slots,          wide_slots,          constants.data()};
  }
  [[nodiscard]] const Program& fused_form() const { return fused ? *fused : *this; }
};

// How often each instruction runs.
std::vector<std::size_t> count_runs(const Program& program, std::size_t bound = 0);

// The operations that one lane executes.
struct OperationCounts {
  std::size_t multiplications = 0;  // in a prime field, a product and a reduction count as half of one each
  std::size_t linear = 0;           // passes over one element: sums, squarings, roots, selections
  std::size_t transfers = 0;        // elements loaded and stored
  std::size_t saved_by_fusing = 0;  // multiplications
};

OperationCounts count_operations(const Program& program, std::size_t bound = 0);

// Of the fused form. Transposing rows, and operations on single words, are left out.
std::size_t count_gates(const Program& program, const Gates& gates);

}  // namespace pairslice::core
