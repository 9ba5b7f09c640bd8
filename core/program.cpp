#include "core/program.hpp"

#include <algorithm>
#include <bit>

namespace pairslice::core {

std::vector<std::size_t> count_runs(const Program& program, std::size_t bound) {
  std::vector<std::size_t> runs;
  std::vector<std::size_t> repeats{1};
  for (const Instruction& in : program.instructions) {
    runs.push_back(repeats.back());
    if (in.op == Op::kLoop && in.value == kByPattern) {
      const int taken = std::popcount(static_cast<std::uint32_t>(in.source[0])) +
                        std::popcount(static_cast<std::uint32_t>(in.source[1]));
      repeats.push_back(repeats.at(repeats.size() - 2) * taken);
    } else if (in.op == Op::kLoop) {
      repeats.push_back(runs.back() * (in.value == kRunTimeBound ? bound : in.value));
    }
    if (in.op == Op::kEnd) repeats.pop_back();
  }
  return runs;
}

OperationCounts count_operations(const Program& program, std::size_t bound) {
  OperationCounts counts;
  std::size_t halves = 0;
  const std::vector<std::size_t> runs = count_runs(program, bound);
  for (std::size_t at = 0; const Instruction& in : program.instructions) {
    const std::size_t times = runs[at++];
    const auto value = static_cast<std::size_t>(in.value);
    switch (in.op) {
      case Op::kGather:  // about what each coordinate of a tower product takes
      case Op::kMultiply: counts.multiplications += times; break;
      case Op::kFrobenius: counts.linear += times * value; break;
      case Op::kSquare: halves += times * value * 2; break;
      case Op::kTowerProduct:
      case Op::kProduct:
      case Op::kReduce: halves += times; break;
      case Op::kComplexProduct: halves += times * (in.arity == 2 ? 2 : 3); break;
      case Op::kConstant:
      case Op::kLoad:
      case Op::kStore: counts.transfers += times; break;
      case Op::kSum:
      case Op::kCombine:
      case Op::kWideSum:
      case Op::kRoot:
      case Op::kSelect:
      case Op::kIsZero:
      case Op::kSign:
      case Op::kAddMonomial: counts.linear += times; break;
      case Op::kSpread:
      case Op::kLoop:
      case Op::kEnd:
      case Op::kLoadBit:
      case Op::kStoreBit:
      case Op::kCoefficient:
      case Op::kLogic: break;
    }
  }
  counts.multiplications += halves / 2;
  if (program.fused) {
    const std::size_t fused = count_operations(*program.fused, bound).multiplications;
    counts.saved_by_fusing = counts.multiplications - std::min(fused, counts.multiplications);
  }
  return counts;
}

std::size_t count_gates(const Program& program, const Gates& gates) {
  const auto of = [&](const Instruction& in) -> std::size_t {
    switch (in.op) {
      case Op::kSum: return gates.add * (std::max<std::size_t>(in.arity, 1) - 1);
      case Op::kMultiply: return gates.multiply - (in.source[0] == in.source[1] ? gates.spread : 0);
      case Op::kFrobenius: return gates.frobenius * in.value;
      case Op::kRoot: return gates.root;
      case Op::kSelect: return 3 * gates.words;
      case Op::kIsZero: return gates.words;
      case Op::kSign: return 3 * gates.words / 2;
      case Op::kSpread: return gates.spread;
      case Op::kTowerProduct: return gates.tower_product;
      case Op::kGather: return gates.gather;
      default: return 0;
    }
  };
  const std::vector<std::size_t> runs = count_runs(program.fused_form());
  std::size_t total = 0;
  for (std::size_t at = 0; const Instruction& in : program.fused_form().instructions)
    total += runs[at++] * of(in);
  return total;
}

}  // namespace pairslice::core
