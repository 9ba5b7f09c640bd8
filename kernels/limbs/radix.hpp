// What a limb-sliced back end supplies. Lane i of a Word holds a limb of item i in 64 bits.
//
// As in bitslice/isa.hpp, each back end declares its Isa in an unnamed namespace, and nothing here calls the
// standard library. A Radix, built on an Isa, gives:
//   Word, kBits, kLimbs     limbs are below 2^kBits, and R = 2^(kBits kLimbs)
//   kBias                   more than any column of a wide value can lie below zero
//   product, square         the 2 kLimbs columns of a product
//   add_operands            a + b, as product() takes it
//   times(limb, factor)     for factors up to LazyLimits::kFactors
//   quotient(limb, k)       the low kBits of limb * k
//   estimate(top)           from a value's top limb: its quotient by p, or one less
//   add_multiple(t, q, m)   t += q m, modulo R
//   shift_out(t, ...)       one step of Montgomery's reduction
//   fold(t, m, above)       t = t / 2^kBits + (t mod 2^kBits) m, where `above` is a further limb of t
#pragma once

#include "bitslice/isa.hpp"
#include "core/field/gfp381.hpp"

#define PAIRSLICE_UNROLL _Pragma("GCC unroll 32")

namespace pairslice::kernels::limbs {

template <class Word, int kCount>
struct Words {
  Word at[kCount];
};

// Returns 2^(bits + 364)/p, rounded down. Both radices have their top limb at bit 364.
consteval std::uint64_t reciprocal(int bits) {
  return static_cast<std::uint64_t>((__uint128_t{1} << (bits + 44)) / (core::Gfp381::kModulus[5] + 1));
}

}  // namespace pairslice::kernels::limbs
