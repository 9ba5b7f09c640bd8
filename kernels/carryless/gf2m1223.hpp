// GF(2^1223) on ten 128-bit limbs. A result may be an operand.
#pragma once

#include "core/field/gf2m1223.hpp"
#include "kernels/carryless/isa.hpp"

#define PAIRSLICE_UNROLLED _Pragma("GCC unroll 20")

namespace pairslice::kernels::carryless {

template <InstructionSet Isa>
class Gf2m1223 {
 public:
  using Word = typename Isa::Word;
  static constexpr int kLimbs = 10;

  // 117 carry-less products: refined Karatsuba over halves of five limbs, 13 products of limbs for each of
  // the three, and Karatsuba again inside a limb.
  static void multiply(Word* out, const Word* a, const Word* b) {
    Word a_sum[kHalf];
    Word b_sum[kHalf];
    PAIRSLICE_UNROLLED for (int i = 0; i < kHalf; ++i) {
      a_sum[i] = a[i] ^ a[kHalf + i];
      b_sum[i] = b[i] ^ b[kHalf + i];
    }
    Word c[2 * kLimbs];
    Word middle[kLimbs];
    multiply_halves(c, a, b);
    multiply_halves(c + kLimbs, a + kHalf, b + kHalf);
    multiply_halves(middle, a_sum, b_sum);
    PAIRSLICE_UNROLLED for (int i = 0; i < kHalf; ++i) {
      const Word inner = c[kHalf + i] ^ c[kLimbs + i];
      c[kHalf + i] = inner ^ c[i] ^ middle[i];
      c[kLimbs + i] = inner ^ c[kLimbs + kHalf + i] ^ middle[kHalf + i];
    }
    reduce(out, c);
  }

  // Reduces before it spreads the bits, as Trinomial::square does. The value stays in registers throughout.
  static void square(Word* out, const Word* in, std::size_t count) {
    Word a[kLimbs];
    PAIRSLICE_UNROLLED for (int i = 0; i < kLimbs; ++i) a[i] = in[i];
    for (; count != 0; --count) {
      Word even[kHalf];
      Word odd[kHalf];  // a >> 612, and its own overflow a >> 1096
      PAIRSLICE_UNROLLED for (int i = 0; i < kHalf; ++i) odd[i] =
          L::template bits_from<100>(a[4 + i], a[5 + i]);
      odd[0] ^= L::template bits_from<72>(a[8], a[9]);
      PAIRSLICE_UNROLLED for (int i = 0; i < kHalf; ++i) even[i] = i == 0 ? a[0] : a[i] ^ odd[i - 1];
      even[4] &= low_bits(100);
      PAIRSLICE_UNROLLED for (int i = 0; i < kHalf; ++i)
          L::interleave(a[2 * i], a[2 * i + 1], even[i], odd[i]);
    }
    PAIRSLICE_UNROLLED for (int i = 0; i < kLimbs; ++i) out[i] = a[i];
  }

  // even + (z^128 + z^612) odd.
  static void root(Word* out, const Word* a) {
    Word even[kLimbs] = {};
    Word odd[kHalf + 2] = {};  // from index 1
    PAIRSLICE_UNROLLED for (int i = 0; i < kHalf; ++i)
        L::separate(even[i], odd[i + 1], a[2 * i], a[2 * i + 1]);
    PAIRSLICE_UNROLLED for (int i = 0; i <= kHalf; ++i) {
      even[i] ^= odd[i];
      even[4 + i] ^= L::template bits_from<28>(odd[i], odd[i + 1]);
    }
    PAIRSLICE_UNROLLED for (int i = 0; i < kLimbs; ++i) out[i] = even[i];
  }

 private:
  using L = Limbs<Isa>;
  static constexpr int kHalf = kLimbs / 2;
  static constexpr int kPoints = 13;
  static_assert(core::Gf2m1223::kDegree == 9 * 128 + 71 && core::Gf2m1223::kMiddle == 2 * 128 - 1);

  [[gnu::always_inline]] static Word low_bits(int count) {
    return L::constant(~std::uint64_t{0}, (std::uint64_t{1} << (count - 64)) - 1);
  }

  // The factors of Montgomery's five-term formula ("Five, six, and seven-term Karatsuba-like formulae").
  [[gnu::always_inline]] static void evaluate(Word* v, const Word* a) {
    v[12] = a[0];
    v[11] = a[1];
    v[10] = a[3];
    v[9] = a[4];
    v[8] = a[0] ^ a[4];
    v[7] = a[0] ^ a[1];
    v[6] = a[3] ^ a[4];
    v[3] = v[6] ^ v[7];  // 0, 1, 3, 4
    v[0] = v[3] ^ a[2];  // all
    v[2] = v[0] ^ a[3];  // 0, 1, 2, 4
    v[5] = v[2] ^ a[0];  // 1, 2, 4
    v[1] = v[0] ^ a[1];  // 0, 2, 3, 4
    v[4] = v[1] ^ a[4];  // 0, 2, 3
  }

  // The nine coefficients of a product, from the halves of x and y that kChoice names.
  template <int kChoice>
  [[gnu::always_inline]] static void interpolate(Word* c, const Word* x, const Word* y) {
    const auto p = [&](int i) __attribute__((always_inline)) {
      return Isa::template multiply<kChoice>(x[i], y[i]);
    };
    c[0] = p(12);
    c[8] = p(9);
    const Word bottom = p(7) ^ c[0];
    const Word top = p(6) ^ c[8];
    c[1] = p(11) ^ bottom;
    c[7] = p(10) ^ top;
    const Word ends = p(8);
    const Word low = p(2) ^ bottom ^ ends;
    const Word high = p(1) ^ top ^ ends;
    const Word all = p(0);
    const Word centre = p(3) ^ all;
    c[3] = high ^ centre;
    c[5] = low ^ centre;
    const Word upper = p(5);
    const Word lower = p(4);
    c[2] = low ^ upper ^ c[8];
    c[6] = high ^ lower ^ c[0];
    c[4] = all ^ upper ^ lower ^ c[1] ^ c[7];
  }

  // The three products inside a limb are interpolated apart, and put together once for each coefficient.
  [[gnu::noinline]] static void multiply_halves(Word* __restrict out, const Word* a, const Word* b) {
    Word x[kPoints];
    Word y[kPoints];
    Word low[kLimbs] = {};
    Word high[kLimbs + 1] = {};  // from index 1
    Word cross[kLimbs + 1] = {};
    evaluate(x, a);
    evaluate(y, b);
    interpolate<0x00>(low, x, y);
    interpolate<0x11>(high + 1, x, y);
    Word sums[kHalf];  // of a's halves, then of b's
    PAIRSLICE_UNROLLED for (int i = 0; i < kHalf; ++i) sums[i] =
        Isa::low_halves(a[i], b[i]) ^ Isa::high_halves(a[i], b[i]);
    evaluate(x, sums);
    interpolate<0x10>(cross + 1, x, x);
    PAIRSLICE_UNROLLED for (int i = 0; i < kLimbs; ++i) {
      cross[i + 1] ^= low[i] ^ high[i + 1];
      out[i] = low[i] ^ high[i] ^ L::template bits_from<64>(cross[i], cross[i + 1]);
    }
  }

  // z^1223 = z^255 + 1. The first term moves bits down by 968, a whole number of bytes.
  [[gnu::always_inline]] static void reduce(Word* out, Word* c) {
    PAIRSLICE_UNROLLED for (int i = 11; i >= 2; --i) c[i] ^= L::template bits_from<72>(c[i + 7], c[i + 8]);
    c[1] ^= L::template bits_from<72>(c[8], c[9]) & L::constant(0, std::uint64_t{1} << 63);
    PAIRSLICE_UNROLLED for (int i = 0; i < kLimbs; ++i) out[i] =
        (i == 9 ? c[i] & low_bits(71) : c[i]) ^ L::template bits_from<71>(c[9 + i], c[10 + i]);
  }
};

}  // namespace pairslice::kernels::carryless
