// What the device kernels give the host.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/ir/kernel.hpp"

namespace pairslice::kernels::device {

using Word = std::uint32_t;

#define DEVICE inline
#define GLOBAL
#include "kernels/device/program.h"

namespace vertical {
#include "kernels/device/vertical_shape.h"
}

// How a kernel spreads items over a block. Those of the first form are bitsliced, and the others are
// vertical: each thread has items of its own.
enum class Form : std::uint8_t { kBitsliced, kIntegers, kCarryless };

// Its arguments are the staging buffer, the scratch buffer and a Launch.
struct Kernel {
  core::FieldId field;
  const char* name;
  Form form;

  // Of one block.
  std::size_t lanes;
  std::size_t threads;
  std::size_t local_bytes;      // that it cannot do without
  std::size_t blocks_per_unit;  // as many as one of a GPU's compute units should hold at once

  std::size_t slot_words;  // of an element in scratch
  std::size_t mask_words;
  std::size_t row_words;  // of an element in a row; the last one is never all ones
  // What the field's usual programs need, in elements: for a lane's input and output rows, and in scratch.
  std::size_t row_elements;
  std::size_t slots;
  Word (*count_phases)(Word op, Word value);

  std::string_view cuda_image;     // a fat binary; empty if the build's toolkit cannot make it
  std::string_view opencl_source;  // empty if OpenCL lacks its instructions
};

std::span<const Kernel> kernels();

}  // namespace pairslice::kernels::device
