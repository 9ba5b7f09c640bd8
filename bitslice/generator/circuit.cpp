#include "bitslice/generator/circuit.hpp"

#include <algorithm>
#include <utility>

namespace pairslice::generator {

int arity_of(GateKind kind) {
  using enum GateKind;
  if (kind == kInput) return 0;
  if (kind == kNot) return 1;
  return kind == kAnd || kind == kXor || kind == kOr || kind == kAndNot ? 2 : 3;
}

std::uint64_t evaluate(GateKind kind, std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  switch (kind) {
    case GateKind::kInput: break;
    case GateKind::kAnd: return a & b;
    case GateKind::kXor: return a ^ b;
    case GateKind::kAndXor: return (a & b) ^ c;
    case GateKind::kXor3: return a ^ b ^ c;
    case GateKind::kNot: return ~a;
    case GateKind::kOr: return a | b;
    case GateKind::kAndNot: return a & ~b;
    case GateKind::kAndNotXor: return (a & ~b) ^ c;
    case GateKind::kSumNonzero: return (a ^ b) | (a & b & c);
    case GateKind::kDifferenceNonzero: return (a ^ b) | (a & b & ~c);
  }
  return a;
}

Wire Circuit::input(Address source) {
  gates.push_back({GateKind::kInput, {}, source});
  return static_cast<Wire>(gates.size()) - 1;
}

Wire Circuit::gate(GateKind kind, std::vector<Wire> operands) {
  gates.push_back({kind, std::move(operands), {}});
  return static_cast<Wire>(gates.size()) - 1;
}

Wire Circuit::add(Wire a, Wire b) {
  if (a == kZero) return b;
  if (b == kZero) return a;
  return gate(GateKind::kXor, {a, b});
}

Wire Circuit::subtract(Wire a, Wire b) {
  if (b == kZero) return a;
  if (a == kZero) return gate(GateKind::kNot, {b});
  const Wire difference = add(a, b);
  gates.back().subtracts = true;
  return difference;
}

Wire Circuit::multiply(Wire a, Wire b) {
  return a == kZero || b == kZero ? kZero : gate(GateKind::kAnd, {a, b});
}

int Circuit::gate_count() const {
  return static_cast<int>(
      std::ranges::count_if(gates, [](const Gate& gate) { return gate.kind != GateKind::kInput; }));
}

Circuit fuse_ternary(const Circuit& circuit) {
  std::vector<Gate> gates = circuit.gates;
  std::vector<int> uses(gates.size());
  for (const Gate& gate : gates) {
    for (const Wire operand : gate.operands) ++uses[operand];
  }
  for (const Output& output : circuit.outputs) {
    if (output.wire != kZero) ++uses[output.wire];
  }

  const auto absorb = [&](Gate& gate, GateKind inner_kind, GateKind fused_kind) {
    for (int side = 1; side >= 0 && gate.kind == GateKind::kXor; --side) {
      const Wire inner = gate.operands[side];
      if (uses[inner] != 1 || gates[inner].kind != inner_kind) continue;
      uses[inner] = 0;
      gate = {fused_kind, {gates[inner].operands[0], gates[inner].operands[1], gate.operands[1 - side]}, {}};
    }
  };
  for (Gate& gate : gates) {
    absorb(gate, GateKind::kAnd, GateKind::kAndXor);
    absorb(gate, GateKind::kXor, GateKind::kXor3);
  }

  Circuit fused;
  std::vector<Wire> renamed(gates.size(), kZero);
  for (std::size_t wire = 0; wire < gates.size(); ++wire) {
    if (uses[wire] == 0) continue;
    for (Wire& operand : gates[wire].operands) operand = renamed[operand];
    renamed[wire] = static_cast<Wire>(fused.gates.size());
    fused.gates.push_back(gates[wire]);
  }
  for (const Output& output : circuit.outputs) {
    fused.outputs.push_back({output.target, output.wire == kZero ? kZero : renamed[output.wire]});
  }
  return fused;
}

}  // namespace pairslice::generator
