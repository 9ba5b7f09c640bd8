#include "core/program.hpp"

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
      case Op::kMultiply: counts.multiplications += times; break;
      case Op::kFrobenius: counts.linear += times * value; break;
      case Op::kSquare: halves += times * value * 2; break;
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
      case Op::kLoop:
      case Op::kEnd:
      case Op::kLoadBit:
      case Op::kStoreBit:
      case Op::kCoefficient:
      case Op::kLogic: break;
    }
  }
  counts.multiplications += halves / 2;
  return counts;
}

}  // namespace pairslice::core
