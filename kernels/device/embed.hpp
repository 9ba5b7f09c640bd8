// Puts a kernel's compiled files into the binary.
#pragma once

#include <string_view>

// Defines `name` as a view of the file at `path`, which the assembler copies into the binary.
#define PAIRSLICE_EMBED(name, path)                                                                          \
  asm(".pushsection .rodata\n.balign 16\npairslice_" #name "_begin:\n.incbin \"" path "\"\npairslice_" #name \
      "_end:\n.popsection");                                                                                 \
  extern "C" [[gnu::visibility("hidden")]] const char pairslice_##name##_begin[], pairslice_##name##_end[];  \
  static std::string_view name() { return {pairslice_##name##_begin, pairslice_##name##_end}; }

#ifdef PAIRSLICE_CUDA_IMAGES
#define PAIRSLICE_EMBED_CUDA(name) PAIRSLICE_EMBED(name##_cuda, PAIRSLICE_CUDA_IMAGES "/" #name ".fatbin")
#else
#define PAIRSLICE_EMBED_CUDA(name) \
  static std::string_view name##_cuda() { return {}; }
#endif

#ifdef PAIRSLICE_HAS_CLMAD
#define PAIRSLICE_EMBED_CLMAD(name) PAIRSLICE_EMBED_CUDA(name)
#else
#define PAIRSLICE_EMBED_CLMAD(name) \
  static std::string_view name##_cuda() { return {}; }
#endif

// Defines stem_cuda() and stem_opencl().
#define PAIRSLICE_EMBED_KERNEL(stem) \
  PAIRSLICE_EMBED_CUDA(stem)         \
  PAIRSLICE_EMBED(stem##_opencl, PAIRSLICE_OPENCL_SOURCES "/" #stem ".cl")
