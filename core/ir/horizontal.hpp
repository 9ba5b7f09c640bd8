// A program over a prime field in horizontal form, where the lanes hold the independent products of one item.
// Plain data only: kernels built for other ISAs include this.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/ir/instruction.hpp"

namespace pairslice::core {

// A slot holds the limbs of one element side by side, or a mask in all its words. Sums leave their limbs
// uncarried, and may be negative. Only the results of a step in the lanes are carried.
inline constexpr std::uint32_t kZeroSlot = 0;
inline constexpr std::uint32_t kIdleSlot = 1;  // Lanes without work write here.

// Slot `target` = slot `first` + `factor` * slot `second`, limb by limb.
struct Addition {
  std::uint32_t target, first, second;
  std::int32_t factor;
};

// What the operands on one side of a step need. Each of these includes the one before.
enum class Preparation : std::uint8_t { kNone, kCarry, kTrim };

// One lane's part in a step. An operand is its slot plus `offset` times p, which makes it positive.
struct LaneWork {
  std::uint32_t target = kIdleSlot;  // for kStore, the word of its row
  std::uint32_t source[2] = {};      // for kLoad and kConstant, the first is a word
  std::uint8_t offset[2] = {};
  std::uint8_t port = 0;
};

// The instruction's op says what the step does:
//   kCombine                           runs `count` additions, from `first` on
//   kProduct, kSquare                  multiply and reduce in each lane, whose work starts at `first`
//   kReduce                            trims and carries in each lane
//   kLoad, kConstant, kIsZero, kSign   are as ever, in each lane; kStore is too, in the first `count`
//   all others                         are as ever, on the slots that the instruction names
struct HorizontalStep {
  Instruction instruction;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  Preparation preparation[2] = {};
};

struct HorizontalCode {
  const HorizontalStep* steps;
  std::size_t size;
  const Addition* additions;
  const LaneWork* lanes;
  std::size_t slots;
  const std::uint64_t* constants;
};

}  // namespace pairslice::core
