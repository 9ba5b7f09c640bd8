// The members of a carryless::InstructionSet on x86, where the widths differ only in their names.
#pragma once

// GCC 12 warns of the operand that its own AVX-512 intrinsics leave undefined.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop

#include <cstdint>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define PAIRSLICE_X86_MEMBER(name, intrinsic, ...)                                                       \
  [[gnu::always_inline]] static Word name(Word a, Word b) {                                              \
    return reinterpret_cast<Word>(                                                                       \
        intrinsic(reinterpret_cast<Native>(a), reinterpret_cast<Native>(b) __VA_OPT__(, ) __VA_ARGS__)); \
  }

#define PAIRSLICE_X86_MEMBERS(native, prefix, clmul)                       \
  using Native = native;                                                   \
  using Word = std::uint64_t __attribute__((vector_size(sizeof(native)))); \
  template <int kChoice>                                                   \
  PAIRSLICE_X86_MEMBER(multiply, clmul, kChoice)                           \
  template <int kFirst>                                                    \
  PAIRSLICE_X86_MEMBER(align, prefix##_alignr_epi8, kFirst)                \
  template <int kFirst>                                                    \
  [[gnu::always_inline]] static Word bytes_from(Word a, Word b) {          \
    return align<kFirst>(b, a);                                            \
  }                                                                        \
  PAIRSLICE_X86_MEMBER(low_halves, prefix##_unpacklo_epi64)                \
  PAIRSLICE_X86_MEMBER(high_halves, prefix##_unpackhi_epi64)               \
  PAIRSLICE_X86_MEMBER(zip_low_bytes, prefix##_unpacklo_epi8)              \
  PAIRSLICE_X86_MEMBER(zip_high_bytes, prefix##_unpackhi_epi8)             \
  PAIRSLICE_X86_MEMBER(look_up, prefix##_shuffle_epi8)
// NOLINTEND(bugprone-macro-parentheses)
