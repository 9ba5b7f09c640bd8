#include "core/field/prime/power.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace pairslice::core::prime {
namespace {

// The size z of BLS12-381's parameter, and k = (z + 1)/3. In base z, the digits of p are k, k - 1, 2k - 2,
// 2k - 1, k - 1 and k, the highest first.
constexpr std::uint64_t kZ = 0xd201000000010000;
constexpr std::uint64_t kK = (kZ + 1) / 3;
static_assert(kZ % 4 == 0 && kK % 4 == 3 &&
              kK + kZ * (kK - 1) + kZ * kZ * (2 * kK - 1) + kZ * kZ * kZ * (2 * kK - 2) ==
                  Gfp381::kModulus[0]);

// a^exponent for an exponent that is not zero, by sliding windows of up to `width` bits.
Element power(const Element& a, std::uint64_t exponent, int width) {
  std::vector<Element> odd{materialize(a)};
  const Element squared = square_times(odd[0], 1);
  while (std::ssize(odd) < 1 << (width - 1)) odd.push_back(materialize(odd.back() * squared));

  Element result = Element::one();
  int done = 0;  // The bits from here up are in `result`.
  while (exponent != 0) {
    int low = std::max(static_cast<int>(std::bit_width(exponent)) - width, 0);
    low += std::countr_zero(exponent >> low);
    result = (done == 0 ? result : square_times(result, done - low)) * odd.at(exponent >> low >> 1);
    exponent &= (std::uint64_t{1} << low) - 1;
    done = low;
  }
  return materialize(done == 0 ? result : square_times(result, done));
}

}  // namespace

// Horner's rule in base z, which has only six bits set. The last step divides z and the digit by 4.
Element inverse_square_root(const Element& a) {
  const Element last = power(a, (kK - 3) / 4, 3);
  const Element k_less_1 = square_times(square_times(last, 1) * a, 1);
  const Element k = materialize(k_less_1 * a);
  const Element twice_k_less_2 = square_times(k_less_1, 1);
  Element result = k;
  for (const Element& digit : {k_less_1, twice_k_less_2, materialize(twice_k_less_2 * a), k_less_1})
    result = power(result, kZ, 1) * digit;
  return materialize(power(result, kZ / 4, 1) * last);
}

Element invert(const Element& a) { return materialize(square_times(inverse_square_root(a), 2) * a); }

}  // namespace pairslice::core::prime
