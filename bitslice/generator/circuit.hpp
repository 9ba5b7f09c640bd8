// A Boolean circuit whose inputs and outputs are words in named arrays.
#pragma once

#include <cstdint>
#include <vector>

namespace pairslice::generator {

using Wire = int;
inline constexpr Wire kZero = -1;

// Word `index` of the generated function's array argument number `array`.
struct Address {
  int array = 0;
  int index = 0;
  auto operator<=>(const Address&) const = default;
};

enum class GateKind : std::uint8_t {
  kInput,
  kAnd,     // a & b
  kXor,     // a ^ b
  kAndXor,  // (a & b) ^ c
  kXor3,    // a ^ b ^ c
  kNot,     // ~a, or over GF(3) -a
  // These come only from lower_to_planes.
  kOr,                 // a | b
  kAndNot,             // a & ~b
  kAndNotXor,          // (a & ~b) ^ c
  kSumNonzero,         // (a ^ b) | (a & b & c)
  kDifferenceNonzero,  // (a ^ b) | (a & b & ~c)
};

int arity_of(GateKind kind);
inline bool has_three_inputs(GateKind kind) { return arity_of(kind) == 3; }
std::uint64_t evaluate(GateKind kind, std::uint64_t a, std::uint64_t b, std::uint64_t c);

struct Gate {
  GateKind kind = GateKind::kInput;
  std::vector<Wire> operands;
  Address source;  // of an input
  bool subtracts = false;
};

struct Output {
  Address target;
  Wire wire = kZero;
};

// Gates stand in topological order. Over GF(3), a wire is a coefficient, kAnd a product and kXor a sum or
// difference, until the circuit is lowered.
struct Circuit {
  std::vector<Gate> gates;
  std::vector<Output> outputs;

  Wire input(Address source);
  Wire gate(GateKind kind, std::vector<Wire> operands);
  Wire add(Wire a, Wire b);
  Wire subtract(Wire a, Wire b);
  Wire multiply(Wire a, Wire b);
  [[nodiscard]] int gate_count() const;
};

// Folds each single-use AND or XOR into the XOR that reads it, for machines with ternary logic.
Circuit fuse_ternary(const Circuit& circuit);

}  // namespace pairslice::generator
