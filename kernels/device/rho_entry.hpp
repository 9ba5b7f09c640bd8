// What the rho kernels give the host.
#pragma once

#include "kernels/device/entry.hpp"
#include "kernels/rho/kernel.hpp"

namespace pairslice::kernels::device {

namespace rho_vertical {
#include "kernels/rho/vertical_shape.h"
}

struct RhoKernel {
  int degree;
  Kernel image;        // what loading needs; the members about programs and rows are empty
  rho::Layout layout;  // of a block's slots
  std::size_t
      work_bytes;  // in a block's scratch: before its slots if it is bitsliced, or else for each slice
  std::size_t most_slices;
};

std::span<const RhoKernel> rho_kernels();

}  // namespace pairslice::kernels::device
