// The contract of lazy reduction between the recorder and the limb-sliced kernels.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/field/prime/integer.hpp"

namespace pairslice::core::prime {

// How a kernel cuts an element into limbs. Its Montgomery radix R is 2^(bits count).
struct LimbShape {
  int bits, count;
};

// Limbs for multipliers of 52 bits, for those of 32, and for doubles.
struct LimbShapes {
  // R must exceed both 32 p and the radix of a row. Narrow limbs have at most 28 bits, and no more than they
  // need to reach the wide ones' R, since each bit saved lets a column hold four times as many products.
  constexpr LimbShapes(int modulus_bits, int words) {
    const int needed = std::max(modulus_bits + 5, 64 * words + 1);
    wide = {52, (needed + 51) / 52};
    const int count = (needed + 27) / 28;
    narrow = {std::min(28, (52 * wide.count + count - 1) / count), count};
    // These reach the smaller of those two R, with an even number of at most 49 bits.
    const int least = std::min(wide.bits * wide.count, narrow.bits * narrow.count);
    const int even = (least + 97) / 98 * 2;
    doubles = {(least + even - 1) / even, even};
  }

  LimbShape wide{}, narrow{}, doubles{};
};

// The recorder bounds every value and keeps within these limits, and each kernel asserts that its limbs have
// room for them. Elements are non-negative integers, bounded in multiples of p.
struct LazyLimits {
  static constexpr double kTrimmed = 1.1;      // after a load, or an instruction that trims
  static constexpr double kReduction = 1.001;  // what reducing w adds to w/R

  // In a sum: the total size of the elements' factors, the multiple of p that keeps it positive, and its
  // value.
  static constexpr int kFactors = 127;
  static constexpr int kOffset = 255;
  static constexpr int kCombination = 2048;

  constexpr LazyLimits(const Integer& p, const LimbShapes& limbs) {
    const auto [b, n] = limbs.narrow;
    const int m = limbs.wide.count;
    const int spare = std::min(b * n, 52 * m) - bit_length(p);
    radix = static_cast<int>((std::uint64_t{1} << (std::min(spare, 20) + 32)) /
                             (bits_from(p, bit_length(p) - 32) + 1));
    element = std::min(32, radix / 2);
    while (operand < element && (operand + 1) * (operand + 1) <= radix) ++operand;
    state = std::clamp(operand / 4.0, kTrimmed, 4.0);
    // A narrow product's column is below (n - 1) 2^2b, and a reduction adds n 2^2b. The products that are
    // added and those that are subtracted each get half of the 64 bits' remaining range.
    const std::int64_t narrow = (((std::int64_t{1} << (64 - 2 * b)) - n - 1) / 2 - 1) / (n - 1);
    // A wide product's column is below (2m - 1) 2^52. Karatsuba's terms do not cancel column by column there,
    // so every product may count either way. Half of the range is 2048 2^52, and a sum's elements share it.
    const int wide = (2048 - (kFactors + 1) - (2 * m + 4)) / (2 * m - 1) / 2;
    products = static_cast<int>(std::min<std::int64_t>({narrow, wide, kFactors}));
  }

  int radix = 0;     // Every kernel's R is at least this many times p.
  int element = 0;   // The sum of two elements is below R.
  int operand = 1;   // The product of two factors of this size is reduced to about 2p.
  double state = 0;  // What a loop carries from one iteration to the next may be added up four times.
  int products = 0;  // A wide value adds at most this many products, and subtracts at most as many.
};

}  // namespace pairslice::core::prime
