// What a limb-sliced back end supplies. Lane i of a Word holds a limb of item i in 64 bits.
//
// As in bitslice/isa.hpp, each back end declares its Isa in an unnamed namespace, and nothing here calls the
// standard library at run time. A Radix, built on an Isa and a Shape, gives:
//   Word, kBits, kLimbs     limbs are below 2^kBits, and R = 2^(kBits kLimbs)
//   kBias                   more than any column of a sum can lie below zero
//   holds(limits)           whether that is so, and the columns fit their words
//   kHoldsWide              whether the registers hold all columns of a wide value
//   product, square         the 2 kLimbs columns of a product
//   complex_product         those of both parts of (a + b i)(c + d i); complex_square is for (a + b i)^2
//   times(limb, factor)     for factors up to LazyLimits::kFactors
//   add, subtract           change a sum in its register, before the next term is read
//   add_times(t, x, k)      t += k x, for any columns x and a factor k of either sign
//   quotient(limb, k)       the low kBits of limb * k
//   estimate(window, k)     (window * k) >> kScale, for a window of at most kWindowBits bits
//   add_multiple(t, q, m)   t += q m, modulo R
//   shift_out(t, ...)       one step of Montgomery's reduction
//   fold(t, m, above)       t = t / 2^kBits + (t mod 2^kBits) m, where `above` is a further limb of t
// It may leave out times(), and have divide(t, constants) instead of fold(). Its Constants are made from the
// field. If it has in_own_mode(work), programs run inside that.
#pragma once

#include "bitslice/isa.hpp"
#include "core/field/prime/table.hpp"

#define PAIRSLICE_UNROLL _Pragma("GCC unroll 32")

namespace pairslice::kernels::limbs {

using core::prime::LazyLimits;
using core::prime::PrimeField;

template <class Word, int kCount>
struct Words {
  Word at[kCount];
};

// This is a Radix's Constants, if it needs none.
struct Nothing {
  constexpr explicit Nothing(const PrimeField& /*field*/) {}
};

constexpr core::prime::Integer inverse_of_two_to(const PrimeField& field, int exponent) {
  core::prime::Integer n{1};
  for (int bit = 0; bit < exponent; ++bit) {
    if (n[0] % 2 != 0) core::prime::add_to(n, field.p);
    n = core::prime::divide(n, 2).quotient;
  }
  return n;
}

// All that a kernel's code knows of a field. Fields of one shape share their code, and differ in Tables.
struct Shape {
  // p has 17 to 20 bits from this one up. A quotient by p is estimated from those bits of a value: its
  // window.
  static constexpr int kModulusWindow = 20;

  consteval Shape(const PrimeField& field, core::prime::LimbShape cut)
      : bits(cut.bits),
        limbs(cut.count),
        words(field.words),
        window((field.bits + 3) / 4 * 4 - kModulusWindow) {}

  int bits, limbs;
  int words;  // of a row
  int window;
};

}  // namespace pairslice::kernels::limbs
