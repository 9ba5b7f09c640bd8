#include "core/program.hpp"

namespace pairslice::core {

std::vector<std::size_t> count_runs(const Program& program, std::size_t bound) {
  std::vector<std::size_t> runs;
  std::vector<std::size_t> repeats{1};
  for (const Instruction& in : program.instructions) {
    runs.push_back(repeats.back());
    if (in.op == Op::kLoop) repeats.push_back(runs.back() * (in.value == kRunTimeBound ? bound : in.value));
    if (in.op == Op::kEnd) repeats.pop_back();
  }
  return runs;
}

OperationCounts count_operations(const Program& program, std::size_t bound) {
  OperationCounts counts;
  const std::vector<std::size_t> runs = count_runs(program, bound);
  for (std::size_t at = 0; const Instruction& in : program.instructions) {
    const std::size_t times = runs[at++];
    const auto value = static_cast<std::size_t>(in.value);
    switch (in.op) {
      case Op::kMultiply: counts.multiplications += times; break;
      case Op::kFrobenius: counts.linear += times * value; break;
      case Op::kLoad:
      case Op::kStore: counts.transfers += times; break;
      case Op::kSum:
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
  return counts;
}

}  // namespace pairslice::core
