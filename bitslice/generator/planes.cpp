#include "bitslice/generator/planes.hpp"

#include <algorithm>

namespace pairslice::generator {
namespace {

struct Trit {
  Wire nonzero = kZero;
  Wire sign = kZero;
  Wire parity = kZero;  // their XOR, once a sum has needed it
  int depth = 0;
};

Address plane(Address coefficient, int index) { return {coefficient.array, 2 * coefficient.index + index}; }

// Builds a sum or a difference in GF(3), by the formulas of bitslice/trit.hpp.
Trit sum(Circuit& out, Trit& a, const Trit& b, bool subtracts, bool ternary) {
  using enum GateKind;
  if (ternary) {
    const Wire t = out.gate(kXor3, {a.nonzero, a.sign, b.sign});
    return {out.gate(subtracts ? kDifferenceNonzero : kSumNonzero, {a.nonzero, b.nonzero, t}),
            out.gate(subtracts ? kAndNotXor : kAndXor, {b.nonzero, t, a.sign})};
  }
  if (a.parity == kZero) a.parity = out.add(a.nonzero, a.sign);
  const Wire t = out.gate(subtracts ? kAndNot : kAnd, {b.nonzero, out.add(a.parity, b.sign)});
  const Wire sign = out.add(t, a.sign);
  return {out.gate(kOr, {out.add(a.nonzero, b.nonzero), t}), sign};
}

}  // namespace

Circuit lower_to_planes(const Circuit& circuit, const std::vector<Wire>& order, bool ternary) {
  Circuit out;
  std::vector<Trit> trits(circuit.gates.size());
  for (std::size_t wire = 0; const Gate& gate : circuit.gates) {
    if (gate.kind == GateKind::kInput)
      trits[wire] = {out.input(plane(gate.source, 0)), out.input(plane(gate.source, 1))};
    ++wire;
  }
  for (const Wire wire : order) {
    const Gate& gate = circuit.gates[wire];
    Trit* a = &trits[gate.operands[0]];
    if (gate.kind == GateKind::kNot) {
      trits[wire] = {a->nonzero, out.gate(GateKind::kNot, {a->sign}), kZero, a->depth};
      continue;
    }
    Trit* b = &trits[gate.operands[1]];
    // A sum's second operand is one gate nearer to its result, and its first may have a parity already.
    const auto suits_second = [](const Trit* t) { return std::pair{t->parity == kZero, t->depth}; };
    if (!gate.subtracts && suits_second(a) > suits_second(b)) std::swap(a, b);
    trits[wire] = gate.kind == GateKind::kAnd
                      ? Trit{out.multiply(a->nonzero, b->nonzero), out.add(a->sign, b->sign)}
                      : sum(out, *a, *b, gate.subtracts, ternary);
    trits[wire].depth = 1 + std::max(a->depth, b->depth);
  }
  for (const Output& output : circuit.outputs) {
    const Trit trit = output.wire == kZero ? Trit{} : trits[output.wire];
    out.outputs.push_back({plane(output.target, 0), trit.nonzero});
    out.outputs.push_back({plane(output.target, 1), trit.sign});
  }
  return out;
}

}  // namespace pairslice::generator
