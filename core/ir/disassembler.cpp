#include "core/ir/disassembler.hpp"

#include <algorithm>

#include "core/ir/op_facts.hpp"

namespace pairslice::core {

std::string disassemble(const Instruction& in) {
  const OpFacts& facts = facts_of(in.op);
  std::string text;
  const auto add_slot = [&](ValueKind kind, int slot) {
    text.append(1, "emw"[static_cast<std::size_t>(kind)]).append(std::to_string(slot));
  };
  const auto add_number = [&](const char* name, int number) {
    if (number != 0) text.append(name).append(std::to_string(number));
  };
  if (facts.target != ValueKind::kNone) {
    add_slot(facts.target, in.target);
    if (in.op == Op::kComplexProduct) {
      text += ", ";
      add_slot(facts.target, in.second);
    }
    text += " = ";
  }
  text += facts.name;
  for (std::size_t i = 0; i < std::min<std::size_t>(in.arity, facts.sources.size()); ++i) {
    text += ' ';
    if (in.op == Op::kCombine) text.append(std::to_string(in.factor[i])).append("*");
    add_slot(facts.source(i), in.source[i]);
  }
  if (in.op == Op::kLoop && in.value == kRunTimeBound) return text + " to the launch's bound";
  if (in.op == Op::kLoop && in.value == kByPattern) {
    const std::uint64_t high = static_cast<std::uint32_t>(in.source[1]);
    return text + " by pattern " + std::to_string(high << 32 | static_cast<std::uint32_t>(in.source[0]));
  }
  add_number(" port=", in.port);
  add_number(" value=", in.value);
  if (in.op != Op::kLoop) add_number(" step=", in.step);
  return text;
}

std::string disassemble(const Program& program) {
  std::string text;
  std::size_t depth = 0;
  for (const Instruction& in : program.instructions) {
    if (in.op == Op::kEnd && depth != 0) --depth;
    text.append(2 * depth, ' ').append(disassemble(in)).append("\n");
    if (in.op == Op::kLoop) ++depth;
  }
  return text;
}

}  // namespace pairslice::core
