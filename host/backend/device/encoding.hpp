// A lowered program, and a batch of rows for it, laid out for a device.
#pragma once

#include <vector>

#include "host/backend/device/lowering.hpp"

namespace pairslice::host::device {

// Rounds up to a GPU's cache line.
inline std::size_t aligned(std::size_t bytes) {
  constexpr std::size_t kLine = 128;
  return (bytes + kLine - 1) / kLine * kLine;
}
inline Word in_words(std::size_t bytes) { return static_cast<Word>(bytes / sizeof(Word)); }

// Of the rows that a batch finds on the device, this many are read back and compared with the host's.
inline constexpr std::size_t kSpotChecks = 2;

// A batch's part of the staging buffer, which the pinned buffer mirrors. It holds the code, the addresses,
// the spot checks, the receipts, the output rows and the input rows that the device lacks, in that order. The
// addresses are the offset of the constants, and then that of each lane's row for one port after the other.
// Everything here is in bytes from the batch's start.
struct Layout {
  Layout(const core::Program& program, const Lowered& lowered, std::size_t block_count);

  std::size_t blocks, lanes;
  std::size_t output_row, widest_input;
  std::size_t addresses, spot_checks, receipts, outputs, inputs;
  std::size_t end;      // if every input row is sent
  std::size_t scratch;  // of one block
};

class Encoding {
 public:
  // The batch starts at byte `base` of the staging buffer.
  Encoding(const Lowered& lowered, std::size_t bound, const Layout& layout, std::size_t base);

  // Writes all that comes before the lanes' addresses.
  void write(std::byte* pinned) const;
  // Where the program stores elements in an output row, in 32-bit words.
  [[nodiscard]] const std::vector<std::size_t>& stored_elements() const { return stored_elements_; }

  // Cuts off the next launch: one instruction, and as many more as fit in `budget`. Sets `work` to what it
  // holds, in the measure of kMultiplyWork.
  Launch cut(double budget, double& work);
  [[nodiscard]] bool ended() const { return next_.start.next == instructions_.size(); }

 private:
  const Lowered& lowered_;
  const Layout& layout_;
  std::vector<kernels::device::Instruction> instructions_;
  std::vector<std::size_t> stored_elements_;
  Launch next_{};
};

}  // namespace pairslice::host::device
