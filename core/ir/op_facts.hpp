// One table of facts about each operation of the instruction set.
#pragma once

#include <string_view>

#include "core/ir/instruction.hpp"

namespace pairslice::core {

// Each kind of value has slots of its own.
enum class ValueKind : std::uint8_t { kElement, kMask, kWide, kNone };

// The fields that have an operation, as a set of bits.
enum FieldFamily : std::uint8_t { kBinaryFields = 1, kTernaryFields = 2, kPrimeFields = 4 };

struct OpFacts {
  // What one run costs, as OperationCounts measures it. In a prime field, a product and a reduction are half
  // a multiplication each.
  struct Cost {
    std::uint8_t half_multiplications = 0;
    std::uint8_t linear = 0;
    std::uint8_t transfers = 0;
  };

  Op op;
  std::string_view name;
  unsigned families;
  ValueKind target;
  std::uint8_t least_sources;
  std::string_view sources;  // a letter for each that it may have: e for an element, m for a mask, w for wide
  Cost cost;
  bool repeats = false;  // The instruction's `value` is a number of runs.
};

const OpFacts& facts_of(Op op);
ValueKind source_kind(const Instruction& in, int index);
// Whether the instruction's `factor` counts.
constexpr bool has_factors(Op op) { return op == Op::kCombine || op == Op::kWideSum || op == Op::kReduce; }

}  // namespace pairslice::core
