// A portable model of the intrinsics that the x86 kernels use, so that any machine can test those kernels.
#pragma once

#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
using __m512i = std::uint64_t __attribute__((vector_size(64)));

// Each result bit is bit (4a + 2b + c) of `table`.
[[gnu::always_inline]] inline __m512i _mm512_ternarylogic_epi64(__m512i a, __m512i b, __m512i c, int table) {
  // The algebraic normal form of the table, which folds to the two gates that the kernels need.
  table ^= (table & 0x55) << 1;
  table ^= (table & 0x33) << 2;
  table ^= (table & 0x0F) << 4;
  const __m512i zero{};
  return ((table & 1) != 0 ? ~zero : zero) ^ ((table & 2) != 0 ? c : zero) ^ ((table & 4) != 0 ? b : zero) ^
         ((table & 8) != 0 ? b & c : zero) ^ ((table & 16) != 0 ? a : zero) ^
         ((table & 32) != 0 ? a & c : zero) ^ ((table & 64) != 0 ? a & b : zero) ^
         ((table & 128) != 0 ? a & b & c : zero);
}
// NOLINTEND(readability-identifier-naming)
