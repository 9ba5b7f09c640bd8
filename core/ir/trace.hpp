// A program as recorded, before slots are assigned, and the passes that turn it into a Program.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/ir/op_facts.hpp"
#include "core/ir/program.hpp"

namespace pairslice::core {

// Targets and sources are value numbers. A value is written once, unless it is loop state: that is written by
// a copy before its loop and by another at the end of the body.
struct Trace {
  std::vector<Instruction> instructions;
  std::vector<ValueKind> kinds;  // by value
};

inline std::span<std::int32_t> sources(Instruction& in) { return {&in.source[0], in.arity}; }
inline std::span<const std::int32_t> sources(const Instruction& in) { return {&in.source[0], in.arity}; }

// Drops unused results, merges chains of additions, and computes loop state in place where that is safe.
void optimize(Trace& trace, int characteristic);

// Fills in `listing`'s instructions and slot counts, reusing a slot once its value is dead.
void assign_slots(const Trace& trace, Listing& listing);

}  // namespace pairslice::core
