// A portable model of the intrinsics that the x86 kernels use, so that any machine can test those kernels.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)
using __m128i = std::uint64_t __attribute__((vector_size(16)));
using __m256i = std::uint64_t __attribute__((vector_size(32)));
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

[[gnu::noinline]] inline __m256i _mm256_mul_epu32(__m256i a, __m256i b) {
  __m256i product;
  for (int i = 0; i < 4; ++i) product[i] = (a[i] & 0xFFFFFFFF) * (b[i] & 0xFFFFFFFF);
  return product;
}

[[gnu::noinline]] inline __m256i _mm256_mul_epi32(__m256i a, __m256i b) {
  __m256i product;
  for (int i = 0; i < 4; ++i)
    product[i] = std::int64_t{static_cast<std::int32_t>(a[i])} * static_cast<std::int32_t>(b[i]);
  return product;
}

inline __m256i _mm256_sllv_epi64(__m256i a, __m256i counts) { return a << counts; }

namespace model {

// Adds 52 bits, from bit kFirst on, of the product of the low 52 bits of a and b.
template <int kFirst>
[[gnu::noinline]] static __m512i madd52(const __m512i& t, const __m512i& a, const __m512i& b) {
  constexpr std::uint64_t kMask = (std::uint64_t{1} << 52) - 1;
  __m512i sum;
#pragma GCC unroll 8
  for (int i = 0; i < 8; ++i)
    sum[i] =
        t[i] + (static_cast<std::uint64_t>(__uint128_t{a[i] & kMask} * (b[i] & kMask) >> kFirst) & kMask);
  return sum;
}

// The rest work on each 128-bit lane alone.
using Lane = std::array<std::uint8_t, 16>;
using Halves = std::array<std::uint64_t, 2>;

template <class Vector>
[[gnu::noinline]] static Vector by_lanes(const Vector& a, const Vector& b,
                                         Lane (*operation)(const Lane&, const Lane&, int), int constant) {
  using Lanes = std::array<Lane, sizeof(Vector) / sizeof(Lane)>;
  auto lanes = std::bit_cast<Lanes>(a);
  const auto others = std::bit_cast<Lanes>(b);
  for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] = operation(lanes[i], others[i], constant);
  return std::bit_cast<Vector>(lanes);
}

inline Lane clmul(const Lane& a, const Lane& b, int choice) {
  const __uint128_t x = std::bit_cast<Halves>(a)[choice & 1];
  const std::uint64_t y = std::bit_cast<Halves>(b)[choice >> 4 & 1];
  const std::array<__uint128_t, 4> multiples{0, x, x << 1, x << 1 ^ x};
  __uint128_t product = 0;
#pragma GCC unroll 32
  for (int i = 0; i < 64; i += 2) product ^= multiples[y >> i & 3] << i;
  return std::bit_cast<Lane>(product);
}

inline Lane alignr(const Lane& high, const Lane& low, int first) {
  Lane out;
  for (int i = 0; i < 16; ++i) out[i] = i + first < 16 ? low[i + first] : high[i + first - 16];
  return out;
}

// Pieces of kBytes, from byte `first` of a and b in turn.
template <int kBytes>
Lane unpack(const Lane& a, const Lane& b, int first) {
  Lane out;
  for (int i = 0; i < 16; ++i)
    out[i] = (i / kBytes % 2 == 0 ? a : b)[first + i / (2 * kBytes) * kBytes + i % kBytes];
  return out;
}

inline Lane shuffle(const Lane& table, const Lane& indices, int /*unused*/) {
  Lane out;
  for (int i = 0; i < 16; ++i) out[i] = indices[i] >= 0x80 ? 0 : table[indices[i] % 16];
  return out;
}

// Bit k of a byte is the parity of its bits under byte 7 - k of the matrix in the same 64 bits.
inline Lane affine(const Lane& x, const Lane& matrix, int constant) {
  constexpr std::uint64_t kEachByte = 0x0101010101010101;
  Halves out{};
  for (int half = 0; half < 2; ++half) {
    out[half] = constant * kEachByte;
    for (int k = 0; k < 8; ++k) {
      std::uint64_t bits = std::bit_cast<Halves>(x)[half] & matrix[8 * half + 7 - k] * kEachByte;
      for (const int shift : {4, 2, 1}) bits ^= bits >> shift;
      out[half] ^= (bits & kEachByte) << k;
    }
  }
  return std::bit_cast<Lane>(out);
}

}  // namespace model

#define PAIRSLICE_MODEL(Vector, name, operation, fixed)                 \
  static inline Vector name(Vector a, Vector b, int constant = fixed) { \
    return model::by_lanes(a, b, model::operation, constant);           \
  }

#define PAIRSLICE_MODELS(Vector, prefix, multiply)               \
  PAIRSLICE_MODEL(Vector, multiply, clmul, 0)                    \
  PAIRSLICE_MODEL(Vector, prefix##_alignr_epi8, alignr, 0)       \
  PAIRSLICE_MODEL(Vector, prefix##_unpacklo_epi8, unpack<1>, 0)  \
  PAIRSLICE_MODEL(Vector, prefix##_unpackhi_epi8, unpack<1>, 8)  \
  PAIRSLICE_MODEL(Vector, prefix##_unpacklo_epi64, unpack<8>, 0) \
  PAIRSLICE_MODEL(Vector, prefix##_unpackhi_epi64, unpack<8>, 8) \
  PAIRSLICE_MODEL(Vector, prefix##_shuffle_epi8, shuffle, 0)

PAIRSLICE_MODELS(__m128i, _mm, _mm_clmulepi64_si128)
PAIRSLICE_MODELS(__m256i, _mm256, _mm256_clmulepi64_epi128)
PAIRSLICE_MODELS(__m512i, _mm512, _mm512_clmulepi64_epi128)
PAIRSLICE_MODEL(__m512i, _mm512_gf2p8affine_epi64_epi8, affine, 0)
#define _mm512_madd52lo_epu64 model::madd52<0>
#define _mm512_madd52hi_epu64 model::madd52<52>
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
