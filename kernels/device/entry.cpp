#include "kernels/device/entry.hpp"

#include <array>

#include "core/field/fields.hpp"
#include "kernels/device/embed.hpp"

namespace pairslice::kernels::device {

// Defines describe(), in the namespace that has the field's shape.
#define PAIRSLICE_DESCRIBE(stem, Field)                                          \
  PAIRSLICE_EMBED_KERNEL(stem)                                                   \
  static_assert(kRowElement == 2 * core::Field::kWords);                         \
  static_assert(kLocalWords * sizeof(Word) <= 32768, "OpenCL promises no more"); \
  static Kernel describe(std::size_t row_elements, std::size_t slots) {          \
    return {.field = core::Field::kId,                                           \
            .name = "run_" #stem,                                                \
            .lanes = kLanes,                                                     \
            .threads = kThreads,                                                 \
            .local_bytes = kLocalWords * sizeof(Word),                           \
            .blocks_per_unit = kBlocksPerUnit,                                   \
            .slot_words = kElement,                                              \
            .mask_words = kMask,                                                 \
            .row_words = kRowElement,                                            \
            .row_elements = row_elements,                                        \
            .slots = slots,                                                      \
            .count_phases = count_phases,                                        \
            .cuda_image = stem##_cuda(),                                         \
            .opencl_source = stem##_opencl()};                                   \
  }

namespace gf2m1223 {
#include "kernels/device/gf2m1223_shape.h"
static_assert(kDegree == core::Gf2m1223::kDegree && kMiddle == core::Gf2m1223::kMiddle);
PAIRSLICE_DESCRIBE(gf2m1223, Gf2m1223)
}  // namespace gf2m1223

namespace gf3m509 {
#include "kernels/device/gf3m509_shape.h"
static_assert(kDegree == core::Gf3m509::kDegree);
PAIRSLICE_DESCRIBE(gf3m509, Gf3m509)
}  // namespace gf3m509

namespace gfp381 {
#include "kernels/device/gfp381_shape.h"
PAIRSLICE_DESCRIBE(gfp381, Gfp381)
}  // namespace gfp381

std::span<const Kernel> kernels() {
  static const std::array all{gf2m1223::describe(12, 20), gf3m509::describe(18, 36),
                              gfp381::describe(50, 128)};
  return all;
}

}  // namespace pairslice::kernels::device
