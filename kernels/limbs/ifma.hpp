// Limbs of 52 bits, on an Isa whose add_low(t, a, b) and add_high(t, a, b) add either half of the 104-bit
// product of the low 52 bits of a and b.
#pragma once

#include "kernels/limbs/radix.hpp"

namespace pairslice::kernels::limbs {

template <class Isa, Shape kShapeOfField>
struct Ifma {
  using Constants = Nothing;
  using Word = typename Isa::Word;
  static constexpr Shape kShape = kShapeOfField;
  static constexpr int kBits = 52;
  static constexpr int kLimbs = kShape.limbs;
  static constexpr std::uint64_t kMask = (std::uint64_t{1} << kBits) - 1;
  using Limbs = Words<Word, kLimbs>;
  using Wide = Words<Word, 2 * kLimbs>;

  static constexpr bool kHoldsWide = true;
  static constexpr int kScale = 68;
  static constexpr int kWindowBits = 52;

  // A column of a product is below (2 kLimbs - 1) 2^52, and any of a wide value's products may count either
  // way. A sum's elements, the reduction and the trim add to that.
  static constexpr std::uint64_t kBias = std::uint64_t{1} << 63;
  static consteval bool holds(const LazyLimits& limits) {
    return 2 * limits.products * (2 * kLimbs - 1) + LazyLimits::kFactors + 1 + 2 * kLimbs + 4 <=
           int{kBias >> kBits};
  }

  [[gnu::always_inline]] static Word times(Word limb, Word factor) { return limb * factor; }
  [[gnu::always_inline]] static Word quotient(Word limb, Word k) { return Isa::add_low(Word{}, limb, k); }
  [[gnu::always_inline]] static Word estimate(Word window, Word k) {
    return Isa::add_high(Word{}, window, k) >> (kScale - kBits);
  }

  [[gnu::always_inline]] static void add(Word& sum, Word x) { sum += x; }
  [[gnu::always_inline]] static void subtract(Word& sum, Word x) { sum -= x; }

  template <int kCount>
  [[gnu::always_inline]] static void add_times(Words<Word, kCount>& t, const Word* x, int factor) {
    const Word k = Word{} + static_cast<std::uint64_t>(factor);
    PAIRSLICE_UNROLL for (int j = 0; j < kCount; ++j) t.at[j] += x[j] * k;
  }

  [[gnu::always_inline]] static void add_multiple(Limbs& t, Word q, const Limbs& m) {
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
      t.at[j] = Isa::add_low(t.at[j], q, m.at[j]);
      if (j != 0) t.at[j] = Isa::add_high(t.at[j], q, m.at[j - 1]);
    }
  }

  // q p rounds the lowest limb up to a multiple of 2^52, so its carry need not wait for q. The next limb's
  // two halves run side by side, since the next step waits for it.
  [[gnu::always_inline]] static void shift_out(Limbs& t, const Limbs& p, const Word& inverse) {
    const Word q = quotient(t.at[0], inverse);
    t.at[0] = Isa::add_high((t.at[0] + kMask) >> kBits, q, p.at[0]) + Isa::add_low(t.at[1], q, p.at[1]);
    PAIRSLICE_UNROLL for (int j = 2; j < kLimbs; ++j) t.at[j - 1] =
        Isa::add_high(Isa::add_low(t.at[j], q, p.at[j]), q, p.at[j - 1]);
    t.at[kLimbs - 1] = Isa::add_high(Word{}, q, p.at[kLimbs - 1]);
  }

  [[gnu::always_inline]] static void fold(Limbs& t, const Limbs& m, Word& above) {
    const Word q = t.at[0];
    t.at[0] = Isa::add_low(t.at[1], q, m.at[0]) + (q >> kBits);
    PAIRSLICE_UNROLL for (int j = 1; j < kLimbs; ++j) t.at[j] =
        Isa::add_low(Isa::add_high(j + 1 < kLimbs ? t.at[j + 1] : above, q, m.at[j - 1]), q, m.at[j]);
    above = Isa::add_high(Word{}, q, m.at[kLimbs - 1]);
  }

  // The multiplier ignores what has been carried out of a limb.
  [[gnu::always_inline]] static void add_operands(Limbs& sum, const Limbs& a, const Limbs& b) {
    Word carry{};
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
      sum.at[j] = a.at[j] + b.at[j] + carry;
      carry = sum.at[j] >> kBits;
    }
  }

  [[gnu::noinline]] static void product(Wide& out, const Limbs& a, const Limbs& b) {
    Wide t{};
    add_product(t, a, b);
    PAIRSLICE_UNROLL for (int k = 0; k < 2 * kLimbs; ++k) out.at[k] = t.at[k];
  }

  [[gnu::always_inline]] static void square(Wide& out, const Limbs& a) {
    Wide t{};
    PAIRSLICE_UNROLL for (int i = 0; i < kLimbs; ++i) add_row(t, i, i + 1, a.at[i], a);
    PAIRSLICE_UNROLL for (int i = 0; i < kLimbs; ++i) {
      out.at[2 * i] = Isa::add_low(t.at[2 * i] + t.at[2 * i], a.at[i], a.at[i]);
      out.at[2 * i + 1] = Isa::add_high(t.at[2 * i + 1] + t.at[2 * i + 1], a.at[i], a.at[i]);
    }
  }

  // The third product is added to what the first two leave in the registers.
  [[gnu::always_inline]] static void complex_product(Wide& re, Wide& im, const Limbs& a, const Limbs& b,
                                                     const Limbs& c, const Limbs& d) {
    Wide t{};
    add_product(t, a, c);
    PAIRSLICE_UNROLL for (int k = 0; k < 2 * kLimbs; ++k) re.at[k] = t.at[k];
    if constexpr (kLimbs > 5) asm("" : "+m"(re));
    Wide u{};
    add_product(u, b, d);
    PAIRSLICE_UNROLL for (int k = 0; k < 2 * kLimbs; ++k) {
      const Word first = kLimbs > 5 ? re.at[k] : t.at[k];
      re.at[k] = first - u.at[k];
      u.at[k] = -first - u.at[k];
    }
    Limbs left;
    Limbs right;
    add_operands(right, c, d);
    add_operands(left, a, b);
    add_product(u, left, right);
    PAIRSLICE_UNROLL for (int k = 0; k < 2 * kLimbs; ++k) im.at[k] = u.at[k];
  }

  [[gnu::always_inline]] static void complex_square(Wide& re, Wide& im, const Limbs& a, const Limbs& b) {
    Wide t;
    square(t, b);
    PAIRSLICE_UNROLL for (int k = 0; k < 2 * kLimbs; ++k) re.at[k] = t.at[k];
    if constexpr (kLimbs > 5) asm("" : "+m"(re));
    Wide u;
    square(u, a);
    PAIRSLICE_UNROLL for (int k = 0; k < 2 * kLimbs; ++k) re.at[k] =
        u.at[k] - (kLimbs > 5 ? re.at[k] : t.at[k]);
    Wide v{};
    add_product(v, a, b);
    PAIRSLICE_UNROLL for (int k = 0; k < 2 * kLimbs; ++k) im.at[k] = v.at[k] + v.at[k];
  }

 private:
  [[gnu::always_inline]] static void add_product(Wide& t, const Limbs& a, const Limbs& b) {
    Limbs y;
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) y.at[j] = b.at[j];
    PAIRSLICE_UNROLL for (int i = 0; i < kLimbs; ++i) add_row(t, i, 0, a.at[i], y);
  }

  // Adds x times the limbs of b from `first` on, `row` limbs up.
  [[gnu::always_inline]] static void add_row(Wide& t, int row, int first, Word x, const Limbs& b) {
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
      if (j >= first) t.at[row + j] = Isa::add_low(t.at[row + j], x, b.at[j]);
    }
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
      if (j >= first) t.at[row + j + 1] = Isa::add_high(t.at[row + j + 1], x, b.at[j]);
    }
  }
};

template <class Isa, core::FieldId kField>
using IfmaFor = Ifma<Isa, Shape(core::prime::field_of(kField), core::prime::field_of(kField).limbs.wide)>;

}  // namespace pairslice::kernels::limbs
