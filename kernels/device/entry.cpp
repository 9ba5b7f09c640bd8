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

namespace prime {
#include "kernels/device/prime_shape.h"
PAIRSLICE_EACH_PRIME_FIELD(PAIRSLICE_EMBED_KERNEL)

static Kernel describe(std::string_view stem, const char* name, std::string_view cuda,
                       std::string_view opencl) {
  const auto& field = *std::ranges::find(core::prime::kFields, stem, &core::prime::PrimeField::name);
  const std::size_t words = 2 * static_cast<std::size_t>(field.words);
  return {.field = field.id,
          .name = name,
          .lanes = kLanes,
          .threads = kThreads,
          .blocks_per_unit = kBlocksPerUnit,
          .slot_words = words * kLanes,
          .mask_words = kLanes,
          .row_words = words,
          .row_elements = 51,
          // The shorter the elements, the more of them fit the same memory.
          .slots = 1536 / words,
          .count_phases = count_phases,
          .cuda_image = cuda,
          .opencl_source = opencl};
}
}  // namespace prime

#define PAIRSLICE_DESCRIBE_PRIME(stem) \
  prime::describe(#stem, "run_" #stem, prime::stem##_cuda(), prime::stem##_opencl()),

std::span<const Kernel> kernels() {
  static const std::array all{gf2m1223::describe(12, 20), gf3m509::describe(18, 36),
                              PAIRSLICE_EACH_PRIME_FIELD(PAIRSLICE_DESCRIBE_PRIME)};
  return all;
}

}  // namespace pairslice::kernels::device
