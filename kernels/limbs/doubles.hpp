// Limbs of up to 49 bits, which are kept as integers and multiplied as doubles. The Isa has fma(a, b, c) on
// its type Real, rounding_down(work), and what kernels/limbs/shifts.hpp needs.
//
// Let b be the width of a limb. A double between 2^(52+b) and 2^(53+b) is a multiple of 2^b, so adding a
// product to it keeps the product's upper half. A second fused operation gives the lower half exactly. Both
// halves are summed in doubles of a fixed exponent, whose bits are then the sum plus a constant.
#pragma once

#include "kernels/limbs/shifts.hpp"

namespace pairslice::kernels::limbs {

template <class Isa, Shape kShapeOfField>
struct Doubles : ShiftedSums<Isa> {
  using Word = typename Isa::Word;
  using Real = typename Isa::Real;
  static constexpr Shape kShape = kShapeOfField;
  static constexpr int kBits = kShape.bits;
  static constexpr int kLimbs = kShape.limbs;
  static constexpr int kHalf = kLimbs / 2;
  static constexpr std::uint64_t kMask = (std::uint64_t{1} << kBits) - 1;
  using Limbs = Words<Word, kLimbs>;
  using Wide = Words<Word, 2 * kLimbs>;
  using Reals = Words<Real, kLimbs>;

  static constexpr bool kHoldsWide = false;

  // A column of a reduction or a square sums kLimbs products of two limbs, and one of Karatsuba's blocks
  // kHalf of either sign. In both, the upper halves and the lower ones stay within the 52 bits of a fixed
  // exponent.
  static_assert(kLimbs % 2 == 0 && std::uint64_t{kLimbs} << kBits <= std::uint64_t{1} << 52);
  // If that holds for limbs of twice the size too, a sum of two elements is an operand without carries.
  static constexpr bool kTakesSums = std::uint64_t{4 * kLimbs} << kBits <= std::uint64_t{1} << 52;

  // A column of a product joins four of the blocks', and any of a wide value's products may count twice,
  // either way. A sum's elements, the reduction and a trim add multiples of a limb.
  static constexpr std::uint64_t kBias = std::uint64_t{1} << 63;
  static consteval bool holds(const LazyLimits& limits) {
    constexpr std::uint64_t kLimb = std::uint64_t{1} << kBits;
    constexpr std::uint64_t kColumn = 4 * (kTakesSums ? 5 : 2) * kHalf * kLimb;
    return 4 * kColumn * limits.products +
               (LazyLimits::kFactors + 2 * kLimbs + 2 + LazyLimits::kCombination) * kLimb <=
           kBias;
  }

  template <class Work>
  static void in_own_mode(const Work& work) {
    Isa::rounding_down(work);
  }

  struct Constants {
    Reals p;
    Reals folds[kLimbs];  // 2^(-kBits i) mod p
    Real inverse;         // -1/p

    constexpr explicit Constants(const PrimeField& field)
        : p(reals(field.p)), folds{}, inverse(Real{} + static_cast<double>(field.inverse & kMask)) {
      for (int i = 0; i < kLimbs; ++i) folds[i] = reals(inverse_of_two_to(field, kBits * i));
    }

    static constexpr Reals reals(const core::prime::Integer& n) {
      Reals limbs{};
      for (int j = 0; j < kLimbs; ++j)
        limbs.at[j] = Real{} + static_cast<double>(core::prime::bits_from(n, kBits * j) & kMask);
      return limbs;
    }
  };

  [[gnu::always_inline]] static Word quotient(Word limb, Word k) {
    return low_word(low_half(real(limb & kMask), real(k)));
  }

  // q has at most 64 - kBits bits.
  [[gnu::always_inline]] static void add_multiple(Limbs& t, Word q, const Limbs& m) {
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j)
        Doubles::add(t.at[j], Isa::multiply(q, m.at[j]) + (Isa::multiply(q, m.at[j] >> 32) << 32));
  }

  static void shift_out(Limbs& t, const Limbs& p, const Word& inverse) {
    const Real q = real(quotient(t.at[0], inverse));
    Column below;
    below.add(q, real(p.at[0]));
    const Word carry = (t.at[0] + kMask) >> kBits;
    for (int j = 1; j < kLimbs; ++j) {
      Column column;
      column.add(q, real(p.at[j]));
      t.at[j - 1] = t.at[j] + column.with(below);
      below = column;
    }
    t.at[kLimbs - 1] = below.upper();
    t.at[0] += carry;
  }

  // This is Field::divide. Each low limb has its own constant, which folds it straight to where Montgomery's
  // steps start.
  [[gnu::always_inline]] static void divide(Limbs& t, const Constants& constants) {
    constexpr int kFolds = kLimbs - 2;
    Reals q;
    // Adds what multipliers `from` to `to` give in `count` columns, from column `first` above limb kFolds on.
    // The columns advance together, since each waits for its own last sum.
    const auto add_rows = [&](Column * sums, int first, int count, int from, int to)
        __attribute__((always_inline)) {
      PAIRSLICE_UNROLL for (int i = from; i < to; ++i) {
        const Real x = q.at[i];
        PAIRSLICE_UNROLL for (int c = 0; c < count; ++c) {
          const int j = first + c - (i == kLimbs - 1 ? 1 : 0);
          if (j < kLimbs) sums[c].add(x, (i < kFolds ? constants.folds[kFolds - i] : constants.p).at[j]);
        }
      }
    };
    Word carry{};
    PAIRSLICE_UNROLL for (int i = 0; i < kFolds; ++i) {
      const Word limb = t.at[i] + carry;
      q.at[i] = real(limb & kMask);
      carry = limb >> kBits;
    }
    asm("" : "+m"(q));  // The multipliers wait in memory.
    // q p rounds a limb up to a multiple of 2^kBits, so only its upper half is needed.
    Column lowest[2];
    add_rows(lowest, 0, 2, 0, kFolds);
    Column below;
    PAIRSLICE_UNROLL for (int c = 0; c < 2; ++c) {
      if (c == 1) add_rows(lowest + 1, 1, 1, kFolds, kFolds + 1);
      const Word limb = t.at[kFolds + c] + carry + lowest[c].with(below);
      q.at[kFolds + c] = low_half(real(limb & kMask), constants.inverse);
      carry = (limb + kMask) >> kBits;
      below.high = Isa::fma(q.at[kFolds + c], constants.p.at[0], lowest[c].high);
    }
    constexpr int kAtOnce = 4;
    PAIRSLICE_UNROLL for (int first = 0; first + 1 < kLimbs; first += kAtOnce) {
      Column sums[kAtOnce];
      add_rows(sums, first + 2, kAtOnce, 0, kLimbs);
      PAIRSLICE_UNROLL for (int c = 0; c < kAtOnce; ++c) {
        if (first + c + 1 >= kLimbs) continue;
        t.at[first + c] = sums[c].with(below);
        below = sums[c];
      }
    }
    t.at[kLimbs - 1] = below.upper();
    t.at[0] += carry;
  }

  // With y = 2^(kBits kHalf), the product is (1 + y)(L + y H) - y M, where M multiplies the halves'
  // differences.
  [[gnu::noinline]] static void product(Wide& out, const Limbs& a, const Limbs& b) {
    Word* const w = out.at;
    block(
        a, b, [](const Limbs& n, int i) { return real(n.at[i]); },
        [&](int k, Word column) { w[k] = column; });
    block(
        a, b, [](const Limbs& n, int i) { return real(n.at[kHalf + i]); },
        [&](int k, Word column) { w[kLimbs + k] = k < kHalf ? w[kHalf + k] + column : column; });
    block(
        a, b, [](const Limbs& n, int i) { return above_low(n.at[i]) - above_low(n.at[kHalf + i]); },
        [&](int k, Word column) { w[kHalf + k] = w[kLimbs + k] + w[k < kHalf ? k : kHalf + k] - column; });
  }

  // Karatsuba's method would save a square nothing, and Field::square needs columns that are not negative.
  [[gnu::noinline]] static void square(Wide& out, const Limbs& a) {
    constexpr int kAtOnce = 2;
    Real x[kLimbs];
    Reals twice;
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
      x[j] = real(a.at[j]);
      twice.at[j] = x[j] + x[j];
    }
    asm("" : "+m"(twice));
    Column below;
    PAIRSLICE_UNROLL for (int first = 0; first < 2 * kLimbs; first += kAtOnce) {
      Column sums[kAtOnce];
      PAIRSLICE_UNROLL for (int i = 0; i < kLimbs; ++i) {
        PAIRSLICE_UNROLL for (int c = 0; c < kAtOnce; ++c) {
          const int j = first + c - i;
          if (j >= i && j < kLimbs) sums[c].add(x[i], j == i ? x[j] : twice.at[j]);
        }
      }
      PAIRSLICE_UNROLL for (int c = 0; c < kAtOnce; ++c) {
        out.at[first + c] = sums[c].with(below);
        below = sums[c];
      }
    }
  }

  [[gnu::always_inline]] static void complex_product(Wide& re, Wide& im, const Limbs& a, const Limbs& b,
                                                     const Limbs& c, const Limbs& d) {
    complex_product_in_parts<Doubles>(re, im, a, b, c, d);
  }

  [[gnu::always_inline]] static void complex_square(Wide& re, Wide& im, const Limbs& a, const Limbs& b) {
    Wide bb;
    square(re, a);
    square(bb, b);
    product(im, a, b);
    PAIRSLICE_UNROLL for (int k = 0; k < 2 * kLimbs; ++k) {
      re.at[k] -= bb.at[k];
      im.at[k] += im.at[k];
    }
  }

  [[gnu::always_inline]] static void add_operands(Limbs& sum, const Limbs& a, const Limbs& b) {
    Word carry{};
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
      const Word limb = a.at[j] + b.at[j] + carry;
      const bool carries = !kTakesSums && j + 1 < kLimbs;
      sum.at[j] = carries ? limb & kMask : limb;
      carry = carries ? limb >> kBits : Word{};
    }
  }

 private:
  static constexpr double kLow = 0x1p52;
  static constexpr double kHigh = kLow * static_cast<double>(kMask + 1);
  static constexpr std::uint64_t kLowBits = __builtin_bit_cast(std::uint64_t, kLow);

  [[gnu::always_inline]] static Word bits(Real x) { return reinterpret_cast<Word>(x); }
  [[gnu::always_inline]] static Real above_low(Word limb) { return reinterpret_cast<Real>(limb | kLowBits); }
  [[gnu::always_inline]] static Real real(Word limb) { return above_low(limb) - kLow; }
  [[gnu::always_inline]] static Word low_word(Real x) { return bits(x + kLow) - kLowBits; }
  [[gnu::always_inline]] static Real low_half(Real a, Real b) {
    return Isa::fma(a, b, kHigh - Isa::fma(a, b, Real{} + kHigh));
  }

  // A sum of products. If they have either sign, the upper halves start in the middle of their range.
  template <bool kSigned>
  struct Sum {
    static constexpr double kStart = kSigned ? 1.5 * kHigh : kHigh;
    static constexpr std::uint64_t kStartBits = __builtin_bit_cast(std::uint64_t, kStart);

    [[gnu::always_inline]] void add(Real a, Real b) {
      const Real next = Isa::fma(a, b, high);
      low += Isa::fma(a, b, high - next);
      high = next;
      asm volatile("" : "+x"(low), "+x"(high));
    }
    [[nodiscard, gnu::always_inline]] Word upper() const { return bits(high) - kStartBits; }
    // The lower half, and the upper half of the column below.
    [[nodiscard, gnu::always_inline]] Word with(const Sum& below) const {
      return bits(low) + bits(below.high) - (kLowBits + kStartBits);
    }

    Real high = Real{} + kStart;
    Real low = Real{} + kLow;
  };
  using Column = Sum<false>;

  // Calls emit(k, column) for the kLimbs columns of a product of two halves, whose limbs are limb(a, i) and
  // limb(b, i).
  template <class Limb, class Emit>
  [[gnu::always_inline]] static void block(const Limbs& a, const Limbs& b, const Limb& limb,
                                           const Emit& emit) {
    Real x[kHalf];
    Real y[kHalf];
    Sum<true> below;
    PAIRSLICE_UNROLL for (int k = 0; k + 1 < kLimbs; ++k) {
      if (k < kHalf) {
        x[k] = limb(a, k);
        y[k] = limb(b, k);
      }
      Sum<true> sum;
      PAIRSLICE_UNROLL for (int i = 0; i < kHalf; ++i) {
        if (i <= k && k - i < kHalf) sum.add(x[i], y[k - i]);
      }
      emit(k, sum.with(below));
      below = sum;
    }
    emit(kLimbs - 1, below.upper());
  }
};

template <class Isa, core::FieldId kField>
using DoublesFor =
    Doubles<Isa, Shape(core::prime::field_of(kField), core::prime::field_of(kField).limbs.doubles)>;

}  // namespace pairslice::kernels::limbs
