#include "core/curve/bls/codec.hpp"

#include <algorithm>

#include "core/curve/bls/constants.hpp"
#include "core/curve/integer.hpp"

namespace pairslice::core::bls {
namespace {

using prime::Integer;

constexpr std::size_t kWords = Gfp381::kWords;
constexpr std::size_t kBytes = Gfp381::kBytes;
constexpr std::size_t kSecretBytes = 32;

// These flags stand in the top bits of a point's first byte.
constexpr std::uint8_t kCompressedBit = 0x80, kInfinityBit = 0x40, kLargerBit = 0x20;

Integer to_integer(ByteView bytes) {
  Integer n{};
  read_integer(bytes, n);
  return n;
}

Residue element(ConstRow row, std::size_t index) {
  Residue value;
  std::ranges::copy(row.subspan(index * kWords, kWords), value.words.begin());
  return value;
}

void set_element(Row row, std::size_t index, const Residue& value) {
  std::ranges::copy(value.words, row.subspan(index * kWords, kWords).begin());
}

void append(std::vector<std::uint8_t>& bytes, const Residue& value) {
  const Integer n = value.integer();
  for (std::size_t i = kBytes; i-- > 0;) bytes.push_back(static_cast<std::uint8_t>(n[i / 8] >> i % 8 * 8));
}

// Points are in the Zcash encoding, which puts imaginary parts first.
template <std::size_t kDegree>
struct Points {
  using Layout = PointLayout<kDegree>;
  static constexpr std::size_t kShort = kDegree * kBytes;

  static PointStatus parse(ByteView bytes, Row parsed) {
    const bool compressed = bytes.size() == kShort;
    if (!compressed && bytes.size() != 2 * kShort) return PointStatus::kBadLength;
    const bool infinity = (bytes[0] & kInfinityBit) != 0;
    const bool larger = (bytes[0] & kLargerBit) != 0;
    if (((bytes[0] & kCompressedBit) != 0) != compressed || (larger && (infinity || !compressed)))
      return PointStatus::kBadEncoding;
    for (std::size_t i = 0; i < bytes.size() / kBytes; ++i) {
      Integer n = to_integer(bytes.subspan(i * kBytes, kBytes));
      if (i == 0) n.back() &= ~std::uint64_t{0} >> 3;
      if (infinity ? n != Integer{} : !prime::is_below(n, prime::kPrime)) return PointStatus::kBadEncoding;
      set_element(parsed, i ^ (kDegree - 1), Residue::of(n));
    }
    flip(parsed, Layout::kInfinity, infinity);
    flip(parsed, Layout::kCompressed, compressed);
    flip(parsed, Layout::kLarger, larger);
    return infinity ? PointStatus::kInfinity : PointStatus::kFinite;
  }

  static bool is_infinity(ConstRow point) {
    return std::ranges::all_of(point.subspan(2 * Layout::kCoordinate, Layout::kCoordinate),
                               [](std::uint64_t word) { return word == 0; });
  }

  static PointStatus status(ConstRow point) {
    if (!flag(point, Layout::kOnCurve)) return PointStatus::kNotOnCurve;
    if (!flag(point, Layout::kInSubgroup)) return PointStatus::kNotInSubgroup;
    return is_infinity(point) ? PointStatus::kInfinity : PointStatus::kFinite;
  }

  static std::vector<std::uint8_t> compress(ConstRow affine) {
    std::vector<std::uint8_t> bytes;
    bytes.reserve(kShort);
    for (std::size_t i = kDegree; i-- > 0;) append(bytes, element(affine, i));
    Residue y = element(affine, 2 * kDegree - 1);
    if (y == Residue{}) y = element(affine, kDegree);
    const bool larger = (y + y).integer()[0] % 2 != 0;
    bytes[0] |= kCompressedBit | (is_infinity(affine) ? kInfinityBit : larger ? kLargerBit : 0);
    return bytes;
  }

  static void negate(Row point) {
    for (std::size_t i = kDegree; i < 2 * kDegree; ++i) set_element(point, i, Residue{} - element(point, i));
  }

  // hash_to_field: 64 bytes for each element.
  static void prepare_hash(ByteView uniform, Row mapped) {
    constexpr Residue kShift =
        Residue::of(Residue::of({0, 0, 0, 0, 1}).words);  // Residue{n} times it is 2^256 n
    for (std::size_t i = 0; i < 2 * kDegree; ++i) {
      const Residue high{to_integer(uniform.subspan(64 * i, 32))};
      set_element(mapped, i, high * kShift + Residue::of(to_integer(uniform.subspan(64 * i + 32, 32))));
    }
  }
};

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
SecretStatus recode_secret(ByteView secret, Row digits) {
  if (secret.size() != kSecretBytes) return SecretStatus::kBadLength;
  Integer s = to_integer(secret);
  if (s == Integer{} || !prime::is_below(s, kOrder)) return SecretStatus::kOutOfRange;
  if (s[0] % 2 == 0) prime::add_to(s, kOrder);
  recode_odd(s, 8 * kSecretBytes, digits);
  return SecretStatus::kValid;
}

std::size_t recode_short(ByteView entropy, Row digits) {
  spread_digits(to_integer(entropy), 2 * entropy.size(), digits);
  return 2 * entropy.size();
}

}  // namespace

template <int kDegree>
Group group_codecs() {
  using Codec = Points<kDegree>;
  Group group{.parse = Codec::parse,
              .status = Codec::status,
              .compress = Codec::compress,
              .negate = Codec::negate,
              .is_infinity = Codec::is_infinity,
              .prepare_hash = Codec::prepare_hash,
              .uniform_bytes = 128 * kDegree,
              .generator = std::vector<std::uint64_t>(Codec::Layout::kPoint),
              .infinity = std::vector<std::uint64_t>(Codec::Layout::kPoint),
              .coordinate_words = 2 * Codec::Layout::kCoordinate,
              .outside_subgroup = std::vector<std::uint8_t>(Codec::kShort),
              .lengths = kDegree == 1 ? "48 or 96" : "96 or 192"};
  for (std::size_t i = 0; i < 2; ++i) {
    set_element(group.generator, kDegree * i, kDegree == 1 ? kGenerator1[i] : kGenerator2[i].re);
    if (kDegree == 2) set_element(group.generator, 2 * i + 1, kGenerator2[i].im);
  }
  set_element(group.generator, 2 * kDegree, Residue::of({1}));
  set_element(group.infinity, kDegree, Residue::of({1}));
  group.outside_subgroup.front() = kCompressedBit;
  group.outside_subgroup.back() = kDegree == 1 ? 0 : 2;  // the least x on the curve
  return group;
}

template Group group_codecs<1>();
template Group group_codecs<2>();

Scalars scalars() {
  return {.secret_bytes = kSecretBytes,
          .secret_bits = 255,
          .secret_digits = 2 * kSecretBytes,
          .recode_secret = recode_secret,
          .recode_short = recode_short,
          .recode_odd = recode_odd,
          .most_odd_bits = 8 * kSecretBytes};
}

bool gt_is_one(ConstRow gt) { return flag(gt, kIsOne); }

std::vector<std::uint8_t> serialize_gt(ConstRow gt) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(12 * kBytes);
  for (std::size_t i = 0; i < 12; ++i) append(bytes, element(gt, i));
  return bytes;
}

}  // namespace pairslice::core::bls
