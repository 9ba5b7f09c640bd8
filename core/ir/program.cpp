#include "core/ir/program.hpp"

#include <algorithm>
#include <bit>

#include "core/ir/op_facts.hpp"

namespace pairslice::core {

std::vector<std::size_t> count_runs(const Program& program, std::size_t bound) {
  std::vector<std::size_t> runs;
  std::vector<std::size_t> repeats{1};
  for (const Instruction& in : program.instructions) {
    runs.push_back(repeats.back());
    if (in.op == Op::kLoop && in.value == kByPattern) {
      std::size_t taken = 0;
      for (const std::int32_t bits : in.source) taken += std::popcount(static_cast<std::uint32_t>(bits));
      repeats.push_back(repeats.at(repeats.size() - 2) * taken);
    } else if (in.op == Op::kLoop) {
      repeats.push_back(runs.back() * (in.value == kRunTimeBound ? bound : in.value));
    }
    if (in.op == Op::kEnd) repeats.pop_back();
  }
  return runs;
}

void take_census(Program& program) {
  const std::vector<std::size_t> fixed = count_runs(program, 0);
  const std::vector<std::size_t> with_one = count_runs(program, 1);
  program.fixed_cost = program.iteration_cost = {};
  for (std::size_t at = 0; at < fixed.size(); ++at) {
    const Instruction& in = program.instructions[at];
    const OpFacts& facts = facts_of(in.op);
    const auto add = [&](Census& census, std::size_t runs) {
      if (facts.repeats) runs *= in.value;
      const std::size_t third = in.op == Op::kComplexProduct && in.arity == 4 ? 1 : 0;
      census.half_multiplications += runs * (facts.cost.half_multiplications + third);
      census.linear += runs * facts.cost.linear;
      census.transfers += runs * facts.cost.transfers;
    };
    add(program.fixed_cost, fixed[at]);
    add(program.iteration_cost, with_one[at] - fixed[at]);
  }
}

OperationCounts count_operations(const Program& program, std::size_t bound) {
  const auto total = [&](std::size_t Census::*part) {
    return program.fixed_cost.*part + bound * program.iteration_cost.*part;
  };
  OperationCounts counts{total(&Census::half_multiplications) / 2, total(&Census::linear),
                         total(&Census::transfers)};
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
