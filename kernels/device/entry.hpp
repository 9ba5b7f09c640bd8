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

// Its arguments are the staging buffer, the scratch buffer and a Launch.
struct Kernel {
  core::FieldId field;
  const char* name;

  // Of one block.
  std::size_t lanes;
  std::size_t threads;
  std::size_t local_bytes;
  std::size_t blocks_per_unit;  // as many as one of a GPU's compute units should hold at once

  std::size_t slot_words;  // of an element in scratch
  std::size_t mask_words;
  std::size_t row_words;  // of an element in a row; the last one is never all ones
  // What the field's largest programs need, in elements: for a lane's input and output rows, and in scratch.
  std::size_t row_elements;
  std::size_t slots;
  Word (*count_phases)(Word op, Word value);

  std::string_view cuda_image;  // a fat binary; empty in a build without CUDA
  std::string_view opencl_source;
};

std::span<const Kernel> kernels();

}  // namespace pairslice::kernels::device
