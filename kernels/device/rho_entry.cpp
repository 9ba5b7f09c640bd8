#include "kernels/device/rho_entry.hpp"

#include <array>

#include "kernels/device/embed.hpp"

#define PAIRSLICE_SIZES_ONLY

namespace pairslice::kernels::device {

using rho::kMasks;

// Defines describe(), in the namespace that has the degree's shape. With eight slices, the inversion is a
// sixth of a step.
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
            .work_bytes = kWorkWords * sizeof(Word),                    \
            .most_slices = 8};                                          \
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

namespace rho_vertical {
PAIRSLICE_EMBED_CLMAD(rho131_clmad)
static RhoKernel describe() {
  return {.degree = kDegree,
          .image = {.name = "run_rho131_clmad",
                    .form = Form::kCarryless,
                    .threads = kThreads,
                    .local_bytes = kTableWords * sizeof(Word),
                    .blocks_per_unit = kBlocksPerUnit,
                    .cuda_image = rho131_clmad_cuda()},
          .layout = {.lanes = kThreads, .slot_bytes = kThreads * (sizeof(rho::Row) + sizeof(std::uint64_t))},
          .work_bytes = kKeptWords * sizeof(Word),
          .most_slices = kMostSlices};
}
}  // namespace rho_vertical

std::span<const RhoKernel> rho_kernels() {
  static const std::array all{rho41::describe(), rho83::describe(), rho131::describe(),
                              rho_vertical::describe()};
  return all;
}

}  // namespace pairslice::kernels::device
