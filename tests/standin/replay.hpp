// Runs the kernel only on rows that it has not seen, and copies the other results from memory.
#pragma once

#include <map>
#include <string>

#include "kernels/device/entry.hpp"
#include "tests/standin/machine.hpp"

namespace standin {

namespace abi = pairslice::kernels::device;

inline constexpr U32 kLanes = 32;

// The program at the start of a staging buffer.
std::span<const abi::Instruction> instructions_in(Region staging);

class Replay {
 public:
  // A batch's first launch writes all its results. Each launch signs the receipts.
  void launch(const Entry& entry, U32 blocks, std::span<const Region> allocations,
              std::vector<std::vector<std::byte>>& arguments);

 private:
  using Results = std::map<std::string, std::string, std::less<>>;  // by input row

  std::map<std::vector<U32>, Results> programs_;
};

}  // namespace standin
