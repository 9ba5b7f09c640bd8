#include "kernels/device/rho_entry.hpp"

#include <array>

#include "kernels/device/embed.hpp"

#define PAIRSLICE_SIZES_ONLY

namespace pairslice::kernels::device {

using rho::kMasks;

// Defines describe(), in the namespace that has the degree's shape.
#define PAIRSLICE_DESCRIBE(stem)                                        \
  PAIRSLICE_EMBED_KERNEL(stem)                                          \
  static RhoKernel describe() {                                         \
    return {.degree = kDegree,                                          \
            .image = {.name = "run_" #stem,                             \
                      .threads = kPitch,                                \
                      .blocks_per_unit = kBlocksPerUnit,                \
                      .cuda_image = stem##_cuda(),                      \
                      .opencl_source = stem##_opencl()},                \
            .layout = {.lanes = std::size_t{kLanes} * kPitch,           \
                       .slot_bytes = kSlotWords * sizeof(Word),         \
                       .mask_word = std::size_t{kMaskOffset} / kPitch}, \
            .work_bytes = kWorkWords * sizeof(Word)};                   \
  }

namespace rho41 {
#include "generated/device/rho41_circuits.h"
#include "kernels/rho/shape.h"
PAIRSLICE_DESCRIBE(rho41)
}  // namespace rho41

namespace rho83 {
#include "generated/device/rho83_circuits.h"
#include "kernels/rho/shape.h"
PAIRSLICE_DESCRIBE(rho83)
}  // namespace rho83

namespace rho131 {
#include "generated/device/rho131_circuits.h"
#include "kernels/rho/shape.h"
PAIRSLICE_DESCRIBE(rho131)
}  // namespace rho131

std::span<const RhoKernel> rho_kernels() {
  static const std::array all{rho41::describe(), rho83::describe(), rho131::describe()};
  return all;
}

}  // namespace pairslice::kernels::device
