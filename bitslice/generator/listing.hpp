// Straight-line code for a register machine: a circuit after scheduling and register allocation.
#pragma once

#include <array>
#include <vector>

#include "bitslice/generator/circuit.hpp"

namespace pairslice::generator {

struct Machine {
  int registers = 16;
  bool memory_operands = true;  // a logic instruction may read one operand from memory
  bool ternary = false;         // three-input logic, overwriting its first operand
  bool holds_inputs = false;    // inputs are read once, and take a register until their last use
  int planes = 1;               // words in a coefficient: 1 for GF(2), and 2 for GF(3)
};

inline constexpr int kSpillArray = 3;

struct Operand {
  int reg = -1;  // or, when negative, memory at `address`
  Address address;
  bool operator==(const Operand&) const = default;
};

enum class StepKind : std::uint8_t { kLoad, kStore, kStoreZero, kGate };

struct Step {
  StepKind kind = StepKind::kGate;
  GateKind gate = GateKind::kXor;
  Operand target;
  std::array<Operand, 3> sources;
  bool operator==(const Step&) const = default;
};

struct Listing {
  std::vector<Step> steps;
  int gates = 0;
  int loads = 0;  // memory operands included
  int stores = 0;
  int spill_words = 0;
};

}  // namespace pairslice::generator
