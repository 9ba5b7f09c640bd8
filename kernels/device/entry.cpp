#include "kernels/device/entry.hpp"

#include <array>

#include "core/field/fields.hpp"
#include "generated/device/prime_fields.h"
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
            .form = Form::kBitsliced,                                            \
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

namespace vertical {
PAIRSLICE_EMBED_CLMAD(gf2m1223_clmad)
PAIRSLICE_EACH_PRIME_FIELD(PAIRSLICE_EMBED_KERNEL)

static Kernel describe(core::FieldId field, const char* name, std::string_view cuda,
                       std::string_view opencl) {
  const std::size_t words = 2 * core::shape_of(field).words;
  const bool prime = core::is_prime(field);
  return {.field = field,
          .name = name,
          .form = prime ? Form::kIntegers : Form::kCarryless,
          .lanes = kLanes,
          .threads = kThreads,
          .blocks_per_unit = kBlocksPerUnit,
          .slot_words = (words + 3) / 4 * 4 * kLanes,
          .mask_words = kLanes,
          .row_words = words,
          .row_elements = prime ? 32U : 12U,
          .slots = prime ? 112U : 24U,
          .count_phases = count_phases,
          .cuda_image = cuda,
          .opencl_source = opencl};
}
}  // namespace vertical

#define PAIRSLICE_DESCRIBE_PRIME(stem)                                                                   \
  vertical::describe(std::ranges::find(core::prime::kFields, #stem, &core::prime::PrimeField::name)->id, \
                     "run_" #stem, vertical::stem##_cuda(), vertical::stem##_opencl()),

std::span<const Kernel> kernels() {
  static const std::array all{
      gf2m1223::describe(12, 20), gf3m509::describe(18, 36),
      vertical::describe(core::Gf2m1223::kId, "run_gf2m1223_clmad", vertical::gf2m1223_clmad_cuda(), {}),
      PAIRSLICE_EACH_PRIME_FIELD(PAIRSLICE_DESCRIBE_PRIME)};
  return all;
}

}  // namespace pairslice::kernels::device
