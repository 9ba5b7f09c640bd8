// Limbs of up to 28 bits, on an Isa whose multiply(a, b) takes the low 32 bits of each lane. It also has
// shift_left(a, count), and multiply_operands(a, b), which takes those bits as signed if kSigned is set.
#pragma once

#include "kernels/limbs/shifts.hpp"

namespace pairslice::kernels::limbs {

template <class Isa, Shape kShapeOfField>
struct Narrow : ShiftedSums<Isa> {
  using Constants = Nothing;
  using Word = typename Isa::Word;
  static constexpr Shape kShape = kShapeOfField;
  static constexpr int kBits = kShape.bits;
  static constexpr int kLimbs = kShape.limbs;
  static constexpr std::uint64_t kMask = (std::uint64_t{1} << kBits) - 1;
  using Limbs = Words<Word, kLimbs>;
  using Wide = Words<Word, 2 * kLimbs>;

  static constexpr bool kHoldsWide = false;

  // An element's top limb is below 2^(kBits - 1), so a column of a product is below (kLimbs - 1) units.
  // Karatsuba's terms cancel column by column, modulo 2^64. A reduction adds kLimbs units, and carries.
  static constexpr std::uint64_t kUnit = std::uint64_t{1} << 2 * kBits;
  static constexpr std::uint64_t kBias = ((std::uint64_t{1} << (64 - 2 * kBits)) - kLimbs - 1) / 2 * kUnit;
  static consteval bool holds(const LazyLimits& limits) {
    return std::uint64_t{kLimbs - 1} * limits.products + 1 <= kBias / kUnit;
  }

  [[gnu::always_inline]] static Word times(Word limb, Word factor) { return Isa::multiply(limb, factor); }
  [[gnu::always_inline]] static Word quotient(Word limb, Word k) { return Isa::multiply(limb, k) & kMask; }
  [[gnu::always_inline]] static void add_multiple(Limbs& t, Word q, const Limbs& m) {
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
      t.at[j] += Isa::multiply(q, m.at[j]);
      Isa::pin(t.at[j]);
    }
  }

  [[gnu::always_inline]] static void shift_out(Limbs& t, const Limbs& p, const Word& inverse) {
    const Word q = quotient(t.at[0], inverse);
    const Word carry = (t.at[0] + Isa::multiply(q, p.at[0])) >> kBits;
    PAIRSLICE_UNROLL for (int j = 1; j < kLimbs; ++j) {
      t.at[j - 1] = t.at[j] + Isa::multiply(q, p.at[j]);
      if (j == 1) t.at[0] += carry;
      Isa::pin(t.at[j - 1]);
    }
    t.at[kLimbs - 1] = Word{};
  }

  [[gnu::always_inline]] static void fold(Limbs& t, const Limbs& m, Word& /*above*/) {
    const Word q = t.at[0] & kMask;
    t.at[1] += t.at[0] >> kBits;
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
      t.at[j] = (j + 1 < kLimbs ? t.at[j + 1] : Word{}) + Isa::multiply(q, m.at[j]);
      Isa::pin(t.at[j]);
    }
  }

  [[gnu::noinline]] static void product(Wide& out, const Limbs& a, const Limbs& b) {
    karatsuba(
        out, [&](auto limb, const auto& emit) __attribute__((always_inline)) {
          Word x[kHalf];
          Word y[kHalf];
          PAIRSLICE_UNROLL for (int k = 0; k < kColumns; ++k) {
            if (k < kHalf) {
              x[k] = limb(a, k);
              y[k] = limb(b, k);
            }
            Word sum{};
            PAIRSLICE_UNROLL for (int i = 0; i < kHalf; ++i) {
              if (i > k || k - i >= kHalf) continue;
              sum += Isa::multiply_operands(x[i], y[k - i]);
              Isa::pin(sum);
            }
            emit(k, sum);
          }
        });
  }

  [[gnu::noinline]] static void square(Wide& out, const Limbs& a) {
    karatsuba(
        out, [&](auto limb, const auto& emit) __attribute__((always_inline)) {
          Word x[kHalf];
          Word twice[kHalf];
          PAIRSLICE_UNROLL for (int k = 0; k < kColumns; ++k) {
            if (k < kHalf) {
              x[k] = limb(a, k);
              twice[k] = x[k] + x[k];
            }
            Word sum{};
            PAIRSLICE_UNROLL for (int i = 0; i < kHalf; ++i) {
              if (2 * i > k || k - i >= kHalf) continue;
              sum += Isa::multiply(2 * i == k ? x[i] : twice[i], x[k - i]);
              Isa::pin(sum);
            }
            emit(k, sum);
          }
        });
  }

  // Limbs have room for two more bits.
  [[gnu::always_inline]] static void add_operands(Limbs& sum, const Limbs& a, const Limbs& b) {
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) sum.at[j] = a.at[j] + b.at[j];
  }

  [[gnu::always_inline]] static void complex_product(Wide& re, Wide& im, const Limbs& a, const Limbs& b,
                                                     const Limbs& c, const Limbs& d) {
    complex_product_in_parts<Narrow>(re, im, a, b, c, d);
  }

  // With limbs of either sign, (a + b)(a - b) has the columns of a^2 - b^2.
  [[gnu::always_inline]] static void complex_square(Wide& re, Wide& im, const Limbs& a, const Limbs& b) {
    Limbs twice;
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) twice.at[j] = a.at[j] + a.at[j];
    if constexpr (Isa::kSigned) {
      Limbs sum;
      Limbs difference;
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
        sum.at[j] = a.at[j] + b.at[j];
        difference.at[j] = a.at[j] - b.at[j];
      }
      product(re, sum, difference);
    } else {
      square(re, a);
      square(im, b);
      PAIRSLICE_UNROLL for (int k = 0; k < 2 * kLimbs; ++k) re.at[k] -= im.at[k];
    }
    product(im, twice, b);
  }

 private:
  // Two halves of 14 limbs and a column's sum fill 16 registers. An odd number of limbs is not split.
  static constexpr int kHalf = kLimbs % 2 == 0 ? kLimbs / 2 : kLimbs;
  static constexpr int kColumns = 2 * kHalf - 1;

  // With y = 2^(kBits kHalf), the product is (1 - y)(L - y H) + y M. Let d be the upper half of L less the
  // lower half of H: then the four quarters are L's lower half, M's less that plus d, M's upper half less d
  // and H's, and H's.
  template <class Block>
  [[gnu::always_inline]] static void karatsuba(Wide& out, const Block& block) {
    Word* const w = out.at;
    block([](const Limbs& a, int i) { return a.at[i]; }, [&](int k, Word sum) { w[k] = sum; });
    w[2 * kLimbs - 1] = Word{};
    if constexpr (kHalf != kLimbs) add_upper_blocks(w, block);
  }

  template <class Block>
  [[gnu::always_inline]] static void add_upper_blocks(Word* w, const Block& block) {
    block([](const Limbs& a, int i) { return a.at[kHalf + i]; },
          [&](int k, Word sum) {
            if (k < kHalf) {
              w[kHalf + k] = (k + kHalf < kColumns ? w[kHalf + k] : Word{}) - sum;
            } else {
              w[kLimbs + k] = sum;
            }
          });
    block([](const Limbs& a, int i) { return a.at[i] + a.at[kHalf + i]; },
          [&](int k, Word sum) {
            if (k < kHalf) {
              const Word d = w[kHalf + k];
              w[kLimbs + k] = k + kHalf < kColumns ? d : -d;
              w[kHalf + k] = sum - w[k] + d;
            } else {
              w[kHalf + k] = sum - w[kHalf + k] - w[kLimbs + k];
            }
          });
  }
};

template <class Isa, core::FieldId kField>
using NarrowFor =
    Narrow<Isa, Shape(core::prime::field_of(kField), core::prime::field_of(kField).limbs.narrow)>;

}  // namespace pairslice::kernels::limbs
