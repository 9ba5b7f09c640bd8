#include "core/curve/weierstrass/scalars.hpp"

#include "core/curve/integer.hpp"
#include "core/curve/weierstrass/layout.hpp"

namespace pairslice::core::weierstrass {
namespace {

using prime::Integer;

constexpr std::size_t kSecretBytes = 32;

// Writes the `count` hex digits of k, the highest first. Word b of the row gets bit b of each digit.
void spread_digits(const Integer& k, std::size_t count, Row digits) {
  for (std::size_t j = 0; j < count; ++j) {
    const std::size_t at = 4 * (count - 1 - j);
    for (std::size_t bit = 0; bit < kDigitWords; ++bit)
      digits[bit] |= (k[at / 64] >> (at % 64 + bit) & 1) << j;
  }
}

// n digits of k stand for 2k + 1 - 16^n. So the odd s needs k = (s - 1)/2 + 16^n/2.
std::size_t recode_odd(ConstRow integer, std::size_t bits, Row digits) {
  const std::size_t count = (bits + 3) / 4;
  Integer k{};
  std::copy_n(integer.begin(), (bits + 63) / 64, k.begin());
  flip(k, 4 * count, true);
  for (std::size_t i = 0; i + 1 < k.size(); ++i) k[i] = k[i] >> 1 | k[i + 1] << 63;
  spread_digits(k, count, digits);
  return count;
}

// Group::scalar_mul takes odd multipliers. One of the secret s and s + r is odd, and both are below 2^256.
SecretStatus recode_secret(const Integer& order, ByteView secret, Row digits) {
  if (secret.size() != kSecretBytes) return SecretStatus::kBadLength;
  Integer s = to_integer(secret);
  if (s == Integer{} || !prime::is_below(s, order)) return SecretStatus::kOutOfRange;
  if (s[0] % 2 == 0) prime::add_to(s, order);
  recode_odd(s, 8 * kSecretBytes, digits);
  return SecretStatus::kValid;
}

std::size_t recode_short(ByteView entropy, Row digits) {
  spread_digits(to_integer(entropy), 2 * entropy.size(), digits);
  return 2 * entropy.size();
}

}  // namespace

Scalars scalars(const prime::PrimeField& order) {
  if (order.bits > 255) throw std::logic_error("the group's order is too large for a row of digits");
  return {
      .secret_bytes = kSecretBytes,
      .secret_bits = static_cast<std::size_t>(order.bits),
      .secret_digits = 2 * kSecretBytes,
      .recode_secret = [&](ByteView secret, Row digits) { return recode_secret(order.p, secret, digits); },
      .recode_short = recode_short,
      .recode_odd = recode_odd,
      .most_odd_bits = 8 * kSecretBytes};
}

}  // namespace pairslice::core::weierstrass
