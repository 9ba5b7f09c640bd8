// A program as a vertical kernel runs it: every operand is a sum, so that most sums need no slot.
#pragma once

#include <vector>

#include "core/ir/program.hpp"

namespace pairslice::host::device {

struct Term {
  int value;
  int factor;
};

// One of the factors that have the most bits is positive, so Horner's rule can start from its term.
using Operand = std::vector<Term>;

// Elements keep the numbers that they have in a core::Trace, and none is wide.
struct Step {
  // This has the slots of its masks, and all else but its elements. Every sum is a kSum of one operand.
  core::Instruction in;
  std::vector<Operand> operands;
  std::vector<int> results;
  std::size_t runs = 0;  // in a launch with a bound of 1
  core::Census cost;     // of all the instructions that it stands for
};

struct FusedProgram {
  std::vector<Step> steps;
  std::vector<std::uint64_t> constants;
  std::size_t values = 0;
};

FusedProgram fuse_sums(const core::Program& program);

}  // namespace pairslice::host::device
