#include "core/program.hpp"

namespace pairslice::core {

OperationCounts count_operations(const Program& program, std::size_t bound) {
  OperationCounts counts;
  std::vector<std::size_t> repeats{1};
  for (const Instruction& in : program.instructions) {
    const std::size_t times = repeats.back();
    const auto value = static_cast<std::size_t>(in.value);
    switch (in.op) {
      case Op::kLoop: repeats.push_back(times * (in.value == kRunTimeBound ? bound : value)); break;
      case Op::kEnd: repeats.pop_back(); break;
      case Op::kMultiply: counts.multiplications += times; break;
      case Op::kFrobenius: counts.linear += times * value; break;
      case Op::kLoad:
      case Op::kStore: counts.transfers += times; break;
      case Op::kSum:
      case Op::kRoot:
      case Op::kSelect:
      case Op::kIsZero:
      case Op::kAddMonomial: counts.linear += times; break;
      case Op::kLoadBit:
      case Op::kStoreBit:
      case Op::kCoefficient:
      case Op::kLogic: break;
    }
  }
  return counts;
}

}  // namespace pairslice::core
