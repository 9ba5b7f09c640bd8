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
  for (int i = 0; i < std::min<int>(in.arity, static_cast<int>(facts.sources.size())); ++i) {
    text += ' ';
    if (has_factors(in.op)) text.append(std::to_string(in.factor[i])).append("*");
    add_slot(source_kind(in, i), in.source[i]);
  }
  if (in.op == Op::kLoop && in.value == kRunTimeBound) return text + " to the launch's bound";
  if (in.op == Op::kLoop && in.value == kByPattern) {
    text += " in iterations";
    for (int i = 0; i < 32 * kMaxSources; ++i) {
      if ((in.source[i / 32] >> i % 32 & 1) != 0) text.append(" ").append(std::to_string(i));
    }
    return text;
  }
  add_number(" port=", in.port);
  add_number(" value=", in.value);
  if (in.op != Op::kLoop) add_number(" step=", in.step);
  return in.trims ? text + " trimmed" : text;
}

std::string disassemble(const Program& program) {
  std::string text;
  std::size_t depth = 0;
  for (const Instruction& in : program.listing().instructions) {
    if (in.op == Op::kEnd && depth != 0) --depth;
    text.append(2 * depth, ' ').append(disassemble(in)).append("\n");
    if (in.op == Op::kLoop) ++depth;
  }
  return text;
}

}  // namespace pairslice::core
