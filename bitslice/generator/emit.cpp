#include "bitslice/generator/emit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace pairslice::generator {
namespace {

std::string name(const Operand& operand) {
  static constexpr std::array kArrays{"out", "a", "b", "spill"};
  if (operand.reg >= 0) return fmt::format("r{}", operand.reg);
  return fmt::format("{}[{}]", kArrays.at(operand.address.array), operand.address.index);
}

bool reads(const Step& step, int reg) {
  return std::ranges::any_of(step.sources, [&](const Operand& source) { return source.reg == reg; });
}

// Whether the value in `reg` is dead after step `at`.
bool dies(const Listing& listing, std::size_t at, int reg) {
  if (listing.steps[at].target.reg == reg) return true;
  for (std::size_t i = at + 1; i < listing.steps.size(); ++i) {
    if (reads(listing.steps[i], reg)) return false;
    if (listing.steps[i].target.reg == reg) break;
  }
  return true;
}

// vpternlog overwrites its first operand and reads only its last from memory: sort the operands to suit,
// and build the truth table for that order.
std::string ternary(const Listing& listing, std::size_t at) {
  const Step& step = listing.steps[at];
  std::array<int, 3> order{0, 1, 2};
  std::ranges::stable_sort(order, {}, [&](int i) {
    const int reg = step.sources.at(i).reg;
    return reg < 0 ? 2 : static_cast<int>(!dies(listing, at, reg));
  });
  std::array<unsigned, 3> column{};
  column.at(order[0]) = 0xF0;
  column.at(order[1]) = 0xCC;
  column.at(order[2]) = 0xAA;
  const std::uint64_t table = evaluate(step.gate, column[0], column[1], column[2]) & 0xFF;
  return fmt::format("Isa::template ternary<{:#04x}>({}, {}, {})", table, name(step.sources.at(order[0])),
                     name(step.sources.at(order[1])), name(step.sources.at(order[2])));
}

const char* device_function(GateKind kind) {
  switch (kind) {
    case GateKind::kAndXor: return "and_xor";
    case GateKind::kAndNotXor: return "and_not_xor";
    case GateKind::kSumNonzero: return "sum_nonzero";
    case GateKind::kDifferenceNonzero: return "difference_nonzero";
    default: return "xor3";
  }
}

const char* symbol(GateKind kind) {
  switch (kind) {
    case GateKind::kAnd: return "& ";
    case GateKind::kAndNot: return "& ~";
    case GateKind::kOr: return "| ";
    default: return "^ ";
  }
}

std::string expression(const Listing& listing, std::size_t at, Dialect dialect) {
  const Step& step = listing.steps[at];
  if (step.kind == StepKind::kStoreZero) return dialect == Dialect::kDevice ? "0" : "Word{}";
  if (step.kind != StepKind::kGate) return name(step.sources[0]);
  if (step.gate == GateKind::kNot) return "~" + name(step.sources[0]);
  if (has_three_inputs(step.gate)) {
    if (dialect == Dialect::kCpu) return ternary(listing, at);
    return fmt::format("{}({}, {}, {})", device_function(step.gate), name(step.sources[0]),
                       name(step.sources[1]), name(step.sources[2]));
  }
  if (dialect == Dialect::kDevice && step.gate == GateKind::kXor)
    return fmt::format("xor2({}, {})", name(step.sources[0]), name(step.sources[1]));
  return fmt::format("{} {}{}", name(step.sources[0]), symbol(step.gate), name(step.sources[1]));
}

}  // namespace

std::string emit(const Listing& listing, Dialect dialect) {
  std::string body;
  std::set<std::string> registers;
  for (std::size_t at = 0; at < listing.steps.size(); ++at) {
    const Operand& target = listing.steps[at].target;
    body += fmt::format("    {} = {};", name(target), expression(listing, at, dialect));
    if (target.reg >= 0) {
      registers.insert(name(target));
      if (dialect == Dialect::kCpu) body += fmt::format(" Isa::pin({});", name(target));
    }
    body += '\n';
  }
  return registers.empty() ? body : fmt::format("    Word {};\n{}", fmt::join(registers, ", "), body);
}

}  // namespace pairslice::generator
