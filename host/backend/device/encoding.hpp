// A program, and a batch of rows for it, laid out for a device.
#pragma once

#include <vector>

#include "host/backend/device/device.hpp"

namespace pairslice::host::device {

// The staging buffer holds instructions, constants, input rows, receipts and output rows, in that order. A
// lane's input row is its rows of all ports, joined. Everything here is in bytes.
struct Layout {
  Layout(const core::Program& program, const Kernel& kernel, std::size_t block_count);

  std::size_t blocks;
  std::size_t input_row, output_row;
  std::size_t constants, inputs, receipts, outputs, end;
  std::size_t scratch;  // of one block
};

class Encoding {
 public:
  Encoding(const core::Program& program, std::size_t bound, const Kernel& kernel, const Layout& layout);

  [[nodiscard]] std::span<const kernels::device::Instruction> instructions() const { return instructions_; }
  // Where the program stores elements in an output row, in 32-bit words.
  [[nodiscard]] const std::vector<std::size_t>& stored_elements() const { return stored_elements_; }

  // Cuts off the next launch: one instruction, and as many more as fit in `budget`. Sets `work` to what it
  // holds, in the measure of kMultiplyWork.
  Launch cut(double budget, double& work);
  [[nodiscard]] bool ended() const { return next_.start.next == instructions_.size(); }

 private:
  std::vector<kernels::device::Instruction> instructions_;
  std::vector<std::size_t> stored_elements_;
  Launch next_{};
};

}  // namespace pairslice::host::device
