// Compiles a recorded program over GF(2^1223) to microcode, in three passes over its straight-line blocks.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/ir/program.hpp"
#include "kernels/rtl/microcode.hpp"

namespace pairslice::kernels::rtl {

inline constexpr int kNoRegister = -1;

// An instruction whose registers are not yet final. A multiplication is one step, a kStart with a target.
struct Step {
  MicroInstruction code;
  int target = kNoRegister;
  std::vector<int> sources = {};  // for the fields a, b and c
  int target_mask = kNoRegister;
  std::vector<int> source_masks = {};
};

// Blocks run in turn, and each loop's body is a block of its own.
struct Block {
  static constexpr int kNoLoop = 0;

  std::vector<Step> steps;
  int iterations = kNoLoop;  // or a count, or core::kRunTimeBound
};

// Turns each instruction into steps on the program's own slots, and unrolls the loops that it can.
std::vector<Block> lower(const core::Program& program, const Microcode& rows);

// Spreads each block's temporaries over the whole register file, so that reuse seldom orders two steps.
void rename_registers(std::vector<Block>& blocks);

// Orders the steps so that the multiplier seldom waits. The hardware stalls where it must, so the timing
// decides how fast the result runs, and never whether it is right.
std::vector<MicroInstruction> schedule(std::span<const Step> steps, MultiplierTiming timing);

// Throws std::length_error if the program needs more than the processor has.
Microcode compile(const core::Program& program, int width);

}  // namespace pairslice::kernels::rtl
