// A multiplier is a Gaussian integer a + bι with a + b odd. Its n digits in {±1, ±ι} are the ±1 digits of
// u = a + b and v = a - b side by side, stored as the bits of (u - 1)/2 + 2^(n-1) and (v - 1)/2 + 2^(n-1).
// Every bit pattern gives a different non-zero Gaussian integer. One acts as zero only if r divides its norm,
// so short ones are different and non-zero modulo r too.
#include "core/curve/ss2/scalars.hpp"

#include <algorithm>
#include <array>

#include "core/curve/integer.hpp"
#include "core/curve/ss2/layout.hpp"

namespace pairslice::core::ss2 {
namespace {

constexpr std::size_t kSplit = (Gf2m1223::kDegree + 1) / 2;
constexpr std::size_t kHalfRow = Layout::kDigits / 2;

using Integer = std::array<std::uint64_t, Layout::kElement>;  // modulo 2^1280

Integer operator+(const Integer& a, const Integer& b) {
  Integer sum{};
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < sum.size(); ++i) {
    const std::uint64_t partial = a[i] + b[i];
    sum[i] = partial + carry;
    carry = partial < a[i] || sum[i] < partial ? 1 : 0;
  }
  return sum;
}

Integer operator-(Integer a) {
  for (std::uint64_t& word : a) word = ~word;
  return a + Integer{1};
}

Integer power_of_two(std::size_t exponent) {
  Integer power{};
  power[exponent / 64] = std::uint64_t{1} << exponent % 64;
  return power;
}

// Returns the bits [first, last) of a.
Integer bits(const Integer& a, std::size_t first, std::size_t last) {
  Integer part{};
  for (std::size_t from = first, to = 0; from < last; ++from, ++to) {
    part[to / 64] |= (a[from / 64] >> from % 64 & 1) << to % 64;
  }
  return part;
}

// k < r exactly when 5k < 2^1223 + 2^612 + 1, the order of the curve.
bool in_range(const Integer& k) {
  const Integer order = power_of_two(Gf2m1223::kDegree) + power_of_two(kSplit) + Integer{1};
  return k != Integer{} && (k + k + k + k + k + -order).back() >> 63 != 0;
}

// φ^1223 = 1 gives 2^612 = ι - 1, so k = k0 + 2^612 k1 has u = k0 and v = k0 - 2 k1. If k0 is even, adding
// 1 - φ^1223 = (2^611 + 1) + 2^611 ι makes both odd.
SecretStatus recode_secret(ByteView secret, Row digits) {
  if (secret.size() != Gf2m1223::kBytes) return SecretStatus::kBadLength;
  Integer k{};
  read_integer(secret, k);
  if (!in_range(k)) return SecretStatus::kOutOfRange;
  const Integer base = bits(k, 1, kSplit) + power_of_two(kSplit);
  const Integer u = k[0] % 2 != 0 ? base : base + power_of_two(kSplit - 1);
  const Integer v = base + -bits(k, kSplit, Gf2m1223::kDegree);
  std::copy_n(u.begin(), kHalfRow, digits.begin());
  std::copy_n(v.begin(), kHalfRow, digits.subspan(kHalfRow).begin());
  return SecretStatus::kValid;
}

std::size_t recode_short(ByteView entropy, Row digits) {
  const std::size_t half = entropy.size() / 2;
  read_integer(entropy.first(half), digits);
  read_integer(entropy.subspan(half, half), digits.subspan(kHalfRow));
  return 8 * half;
}

}  // namespace

Scalars scalars() {
  return {.secret_bytes = Gf2m1223::kBytes,
          .secret_bits = Gf2m1223::kDegree - 2,
          .secret_digits = kSplit + 1,
          .recode_secret = recode_secret,
          .recode_short = recode_short};
}

}  // namespace pairslice::core::ss2
