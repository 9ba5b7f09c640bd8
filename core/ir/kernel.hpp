// What a CPU back end gives the host. Plain data only, so that no inline function is built under two ISAs.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/ir/horizontal.hpp"
#include "core/ir/instruction.hpp"

namespace pairslice::core {

// The prime fields come last, in the order of core/field/prime/table.hpp.
enum class FieldId : std::uint8_t { kGf2m1223, kGf3m509, kGfp381, kGfr255, kGfp254, kGfr254, kToy60, kEnd };
inline constexpr std::size_t kFirstPrimeField = static_cast<std::size_t>(FieldId::kGf3m509) + 1;
inline constexpr std::size_t kPrimeFieldCount = static_cast<std::size_t>(FieldId::kEnd) - kFirstPrimeField;

// Stands for the characteristic of a prime field.
inline constexpr int kLargePrime = 0;

// Item i of a launch reads the row at words + stride * (rows ? rows[i] : i). A stride of 0 broadcasts.
struct InputPort {
  const std::uint64_t* words;
  std::size_t stride;
  const std::uint32_t* rows;
};

struct OutputPort {
  std::uint64_t* words;
  std::size_t stride;
};

// Items [first, first + count) of a launch, one a lane. Lanes past `count` compute on zeros and store
// nothing.
struct Slice {
  const InputPort* inputs;
  const OutputPort* outputs;
  std::size_t first;
  std::size_t count;
  std::size_t bound;  // for loops with kRunTimeBound
};

inline constexpr std::size_t kScratchAlignment = 64;

// The number of gates or instructions that each operation of a bitsliced field takes.
struct Gates {
  std::size_t words;  // of an element
  std::size_t add, frobenius, root, gather;
  std::size_t spread, tower_product, multiply;
};

// Runs the items of a slice one after another, each across all lanes.
struct HorizontalKernel {
  double radix;  // Montgomery's R is at least this many times p.
  std::size_t slot_bytes;
  void (*run)(const HorizontalCode& code, const Slice& slice, void* scratch);
};

struct Kernel {
  FieldId field;
  std::size_t lanes;
  std::size_t (*scratch_bytes)(const Code& code);
  void (*run)(const Code& code, const Slice& slice, void* scratch);

  // Bitsliced kernels only, otherwise zero. They run a program's `fused` form.
  Gates instructions;  // of logic, which may have three inputs
  Gates gates;         // of two inputs
  // A loop of independent logic instructions that returns how many it ran.
  std::size_t (*saturate_logic)(std::size_t rounds);

  HorizontalKernel horizontal;  // Limb-sliced kernels of four lanes or more only, otherwise zero.
};

struct PrimeKernels {
  Kernel of[kPrimeFieldCount];
};

}  // namespace pairslice::core
