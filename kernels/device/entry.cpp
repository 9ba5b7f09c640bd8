#include "kernels/device/entry.hpp"

#include <array>

#include "core/gf2m1223.hpp"

// Defines `name` as a view of the file at `path`, which the assembler copies into the binary.
#define PAIRSLICE_EMBED(name, path)                                                                          \
  asm(".pushsection .rodata\n.balign 16\npairslice_" #name "_begin:\n.incbin \"" path "\"\npairslice_" #name \
      "_end:\n.popsection");                                                                                 \
  extern "C" [[gnu::visibility("hidden")]] const char pairslice_##name##_begin[], pairslice_##name##_end[];  \
  static std::string_view name() { return {pairslice_##name##_begin, pairslice_##name##_end}; }

namespace pairslice::kernels::device {

#ifdef PAIRSLICE_CUDA_IMAGES
PAIRSLICE_EMBED(gf2m1223_cuda, PAIRSLICE_CUDA_IMAGES "/gf2m1223.fatbin")
#else
static std::string_view gf2m1223_cuda() { return {}; }
#endif
PAIRSLICE_EMBED(gf2m1223_opencl, PAIRSLICE_OPENCL_SOURCES "/gf2m1223.cl")

namespace gf2m1223 {
#include "kernels/device/gf2m1223_shape.h"

static_assert(kDegree == core::Gf2m1223::kDegree && kMiddle == core::Gf2m1223::kMiddle);
static_assert(kRowElement == 2 * core::Gf2m1223::kWords);
static_assert(kLocalWords * sizeof(Word) <= 32768, "OpenCL promises no more");
}  // namespace gf2m1223

std::span<const Kernel> kernels() {
  static const std::array all{Kernel{.field = core::Gf2m1223::kId,
                                     .name = "run_gf2m1223",
                                     .lanes = gf2m1223::kLanes,
                                     .threads = gf2m1223::kThreads,
                                     .local_bytes = gf2m1223::kLocalWords * sizeof(Word),
                                     .blocks_per_unit = gf2m1223::kBlocksPerUnit,
                                     .slot_words = gf2m1223::kElement,
                                     .row_words = gf2m1223::kRowElement,
                                     .count_phases = gf2m1223::count_phases,
                                     .cuda_image = gf2m1223_cuda(),
                                     .opencl_source = gf2m1223_opencl()}};
  return all;
}

}  // namespace pairslice::kernels::device
