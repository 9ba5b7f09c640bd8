// Runs the kernel only on rows that it has not seen, and copies the other results from memory.
#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "core/field/fields.hpp"
#include "kernels/device/entry.hpp"
#include "tests/standin/machine.hpp"

namespace standin {

namespace abi = pairslice::kernels::device;

using Arguments = std::vector<std::vector<std::byte>>;

// The field of a kernel that runs programs.
pairslice::core::FieldShape field_of(const Entry& entry);

// What a launch's arguments point to.
struct Batch {
  Batch(std::span<const Region> allocations, Arguments& arguments, U32 blocks);

  [[nodiscard]] std::span<const abi::Instruction> instructions() const;

  U32* words;  // of the staging buffer
  abi::Launch& launch;
  U32 lanes;
};

class Replay {
 public:
  // A batch's first launch writes all its results. Each launch signs the receipts.
  void launch(const Entry& entry, const Grid& grid, std::span<const Region> allocations,
              Arguments& arguments);

 private:
  using Results = std::unordered_map<std::string, std::vector<U32>>;  // by the words that a lane loads

  std::map<std::vector<U32>, Results> programs_;
};

}  // namespace standin
