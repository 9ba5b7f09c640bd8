// A multiplier is an Eisenstein integer a + bω in base 3. The nine digits are the residues modulo 3, so
// different strings of digits give different integers. One acts as zero only if r divides its norm, so short
// ones differ modulo r too.
#include "core/curve/ss3/scalars.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/curve/ss3/codec.hpp"

namespace pairslice::core::ss3 {
namespace {

constexpr std::size_t kSplit = (Gf3m509::kDegree + 1) / 2;
// Three more digits absorb the last carry. It starts below 4 in size, and a carry of size c leaves one of at
// most (c + sqrt(3)) / 3.
constexpr std::size_t kSecretDigits = kSplit + 3;
static_assert(kSecretDigits <= Layout::kDigitPlane);

struct Eisenstein {
  int a, b;
};

// The digits' values, indexed by the bits of ss3::Digit, the lowest first.
constexpr std::array<Eisenstein, 9> kDigits{
    {{1, 0}, {0, 1}, {-1, -1}, {-1, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}, {0, 0}}};

void put_digit(Row digits, std::size_t index, std::size_t code) {
  for (std::size_t plane = 0; plane < 4; ++plane)
    flip(digits, plane * Layout::kDigitPlane + index, (code >> plane & 1) != 0);
}

int coefficient(ConstRow element, std::size_t power) {
  if (power >= Gf3m509::kDegree) return 0;
  return static_cast<int>(flag(element, power)) +
         static_cast<int>(flag(element.subspan(Gf3m509::kPlaneWords), power));
}

// k < r exactly when 7k < 3^509 - 3^255 + 1, the order of the curve, that is when 7k + 3^255 - 1 < 3^509.
bool in_range(ConstRow k) {
  int carry = 0;
  for (std::size_t i = 0; i < Gf3m509::kDegree; ++i)
    carry = (carry + 7 * coefficient(k, i) + (i < kSplit ? 2 : 0)) / 3;
  return carry == 0 && std::ranges::any_of(k, [](std::uint64_t word) { return word != 0; });
}

// φ^509 = 1 gives 3^255 = -φ = 1 - ω, so digits j and 255 + j of the secret fall together.
SecretStatus recode_secret(ByteView secret, Row digits) {
  if (secret.size() != Gf3m509::kBytes) return SecretStatus::kBadLength;
  std::array<std::uint64_t, Layout::kElement> k{};
  if (!ElementCodec::read(secret, k) || !in_range(k)) return SecretStatus::kOutOfRange;
  Eisenstein rest{0, 0};
  for (std::size_t j = 0; j < kSecretDigits; ++j) {
    const int high = coefficient(k, kSplit + j);
    rest = {rest.a + (j < kSplit ? coefficient(k, j) : 0) + high, rest.b - high};
    const auto* const digit = std::ranges::find_if(
        kDigits, [&](const Eisenstein& d) { return (rest.a - d.a) % 3 == 0 && (rest.b - d.b) % 3 == 0; });
    put_digit(digits, j, digit - kDigits.begin());
    rest = {(rest.a - digit->a) / 3, (rest.b - digit->b) / 3};
  }
  if (rest.a != 0 || rest.b != 0) throw std::logic_error("a secret has too many digits");
  return SecretStatus::kValid;
}

// Each three bits of the entropy choose one of the eight digits that are not zero.
std::size_t recode_short(ByteView entropy, Row digits) {
  const std::size_t bits = 8 * entropy.size();
  for (std::size_t bit = 0; bit < bits; ++bit)
    flip(digits, bit % 3 * Layout::kDigitPlane + bit / 3, (entropy[bit / 8] >> bit % 8 & 1) != 0);
  return (bits + 2) / 3;
}

}  // namespace

Scalars scalars() {
  return {.secret_bytes = Gf3m509::kBytes,
          .secret_bits = 804,
          .secret_digits = kSecretDigits,
          .recode_secret = recode_secret,
          .recode_short = recode_short};
}

}  // namespace pairslice::core::ss3
