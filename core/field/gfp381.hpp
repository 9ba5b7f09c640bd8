// GF(p) for BLS12-381's prime of 381 bits, as data.
#pragma once

#include "core/ir/kernel.hpp"

namespace pairslice::core {

// A row holds x as the integer 2^384 x mod p, low word first.
struct Gfp381 {
  static constexpr FieldId kId = FieldId::kGfp381;
  static constexpr int kCharacteristic = kLargePrime;
  static constexpr int kWords = 6;
  static constexpr int kBytes = 48;

  static constexpr std::uint64_t kModulus[kWords] = {0xb9feffffffffaaab, 0x1eabfffeb153ffff,
                                                     0x6730d2a0f6b0f624, 0x64774b84f38512bf,
                                                     0x4b1ba7b6434bacd7, 0x1a0111ea397fe69a};
  static constexpr std::uint64_t kInverse = 0x89f3fffcfffcfffd;  // -1/p modulo 2^64
  static_assert(kInverse * kModulus[0] + 1 == 0);
};

// The contract of lazy reduction. The recorder bounds every value and keeps within these limits; a kernel
// that leaves values unreduced asserts that its limbs have room for them. Its Montgomery radix R is at least
// kRadix p.
struct LazyLimits {
  static constexpr int kRadix = 2520;

  // Elements are non-negative integers, bounded in multiples of p.
  static constexpr int kElement = 32;
  static constexpr double kTrimmed = 1.1;      // after a load, or a combination that trims
  static constexpr double kReduction = 1.001;  // what reducing w adds to w/R

  // In a combination: the sum of the factors' sizes, the multiple of p that keeps it positive, and its value.
  static constexpr int kFactors = 127;
  static constexpr int kOffset = 255;
  static constexpr int kCombination = 2048;

  // A wide value adds at most this many products, and subtracts at most as many. Its size is below p R.
  static constexpr int kProducts = 9;
};

}  // namespace pairslice::core
