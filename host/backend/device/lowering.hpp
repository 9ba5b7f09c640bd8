// A program in the instructions of one device kernel.
#pragma once

#include <vector>

#include "host/backend/device/device.hpp"

namespace pairslice::host::device {

// Its code is the instructions, then `tables`. A load or store has its port as its `stride`, or kFromTables
// for a constant, and a loop may have kRunTimeBound as its count. An Encoding completes those for a batch.
struct Lowered {
  static constexpr Word kFromTables = ~Word{0};

  std::vector<kernels::device::Instruction> instructions;
  std::vector<Word> tables;       // the constants, then the lists of terms
  std::vector<double> work;       // of each instruction, in the measure of kMultiplyWork
  std::vector<std::size_t> runs;  // of each instruction, in a launch with a bound of 1
  std::size_t scratch_words = 0;  // of one block
  std::size_t local_quads = 0;

  [[nodiscard]] std::size_t instruction_words() const {
    return std::span(instructions).size_bytes() / sizeof(Word);
  }
};

// A vertical kernel may keep slots in `local_bytes` of each block's local memory.
Lowered lower(const core::Program& program, const Kernel& kernel, std::size_t local_bytes);

}  // namespace pairslice::host::device
