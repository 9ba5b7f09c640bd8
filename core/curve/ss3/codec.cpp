// Integers are held in 32-bit limbs and converted 20 digits at a time, since 3^20 < 2^32.
#include "core/curve/ss3/codec.hpp"

#include <algorithm>
#include <array>

namespace pairslice::core::ss3 {
namespace {

constexpr std::size_t kPlane = Gf3m509::kPlaneWords;
constexpr std::size_t kChunk = 20;
constexpr std::size_t kChunks = (Gf3m509::kDegree + kChunk - 1) / kChunk;
constexpr std::uint64_t kChunkBase = 3486784401;
constexpr std::size_t kGroup = 5;  // digits in one look-up
constexpr std::uint32_t kGroupBase = 243;

// Entry n holds two masks over the ternary digits of n: the low half marks those that are not zero, and the
// high half those that are 2.
constexpr auto kDigitsOf = [] {
  std::array<std::uint64_t, kGroupBase> table{};
  for (std::size_t n = 1; n < table.size(); ++n)
    table[n] = table[n / 3] << 1 | (n % 3 != 0 ? 1 : 0) | std::uint64_t{n % 3 / 2} << 32;
  return table;
}();

// Entry n is the number whose ternary digits are the bits of n.
constexpr auto kValueOf = [] {
  std::array<std::uint32_t, 1 << kChunk / 2> table{};
  for (std::size_t n = 1; n < table.size(); ++n) table[n] = 3 * table[n / 2] + n % 2;
  return table;
}();

// (-Z)^((q+1)/4), for the Z of ss3::map_to_curve.
constexpr std::array<std::uint64_t, Layout::kElement> kRootOfMinusZ{
    0xc9fabd0bafdb0afb, 0x6435beb3cffabffb, 0xfb76ae7ba77cbd1e, 0x6fcddcb9f7bea76e,
    0x66bdede7f5d77ac1, 0xd7ac6779767f79e9, 0x4fb9adae5df7e7a1, 0x03b4f1e2ea759c0f,
    0xc9621902aada08e0, 0x20319a13c798a2a8, 0x99148e7b0434b816, 0x020144a037a2850e,
    0x46a9e923a0973881, 0x06840348326b1861, 0x0619890e1c94c101, 0x012451e062519c06};

// Stores a chunk's bits in one plane of a row. Bits past the plane's end are dropped.
void put_chunk(Row plane, std::size_t chunk, std::uint64_t bits) {
  const std::size_t word = chunk * kChunk / 64;
  const std::size_t shift = chunk * kChunk % 64;
  plane[word] |= bits << shift;
  if (shift + kChunk > 64 && word + 1 < kPlane) plane[word + 1] |= bits >> (64 - shift);
}

std::uint32_t chunk_value(ConstRow plane, std::size_t chunk) {
  const std::size_t word = chunk * kChunk / 64;
  const std::size_t shift = chunk * kChunk % 64;
  std::uint64_t bits = plane[word] >> shift;
  if (shift + kChunk > 64 && word + 1 < kPlane) bits |= plane[word + 1] << (64 - shift);
  constexpr std::size_t kHalf = kValueOf.size();
  return kValueOf[bits % kHalf] + kGroupBase * kGroupBase * kValueOf[bits / kHalf % kHalf];
}

}  // namespace

// Horner's rule in base 3^20: each limb multiplies all chunks by 2^32.
bool ElementCodec::read(ByteView bytes, Row element) {
  std::array<std::uint32_t, kChunks> chunks{};
  std::size_t used = 0;
  bool in_range = true;
  while (!bytes.empty()) {
    const std::size_t count = (bytes.size() - 1) % 4 + 1;
    std::uint64_t carry = 0;
    for (const std::uint8_t byte : bytes.first(count)) carry = carry << 8 | byte;
    bytes = bytes.subspan(count);
    for (std::size_t i = 0; i < used || (carry != 0 && i < kChunks); ++i) {
      const std::uint64_t value = (std::uint64_t{chunks[i]} << 32) + carry;
      chunks[i] = static_cast<std::uint32_t>(value % kChunkBase);
      carry = value / kChunkBase;
      used = std::max(used, i + 1);
    }
    in_range = in_range && carry == 0;
  }
  constexpr std::uint32_t kLastBase = 19683;
  static_assert(Gf3m509::kDegree % kChunk == 9);
  in_range = in_range && chunks.back() < kLastBase;
  chunks.back() %= kLastBase;

  for (std::size_t chunk = 0; std::uint32_t value : chunks) {
    std::uint64_t planes = 0;
    for (std::size_t i = 0; i < kChunk; i += kGroup, value /= kGroupBase)
      planes |= kDigitsOf[value % kGroupBase] << i;
    put_chunk(element, chunk, planes & 0xFFFFFFFF);
    put_chunk(element.subspan(kPlane), chunk++, planes >> 32);
  }
  return in_range;
}

void ElementCodec::append(std::vector<std::uint8_t>& bytes, ConstRow element) {
  std::array<std::uint32_t, kChunks> limbs{};
  static_assert(4 * kChunks >= kBytes);
  for (std::size_t done = 0; done < kChunks; ++done) {
    const std::size_t chunk = kChunks - 1 - done;
    std::uint64_t carry = chunk_value(element, chunk) + chunk_value(element.subspan(kPlane), chunk);
    for (std::size_t i = 0; i <= done; ++i, carry >>= 32) {
      carry += limbs[i] * kChunkBase;
      limbs[i] = static_cast<std::uint32_t>(carry);
    }
  }
  for (std::size_t i = kBytes; i-- > 0;)
    bytes.push_back(static_cast<std::uint8_t>(limbs[i / 4] >> 8 * (i % 4)));
}

void ElementCodec::negate_y(Row y) {
  for (std::size_t i = 0; i < kPlane; ++i) y[kPlane + i] ^= y[i];
}

void prepare_hash(ByteView uniform, Row mapped) {
  ElementCodec::read(uniform.first(kHashBytes), mapped);
  ElementCodec::read(uniform.last(kHashBytes), mapped.subspan(Layout::kElement));
  std::ranges::copy(kRootOfMinusZ, mapped.last(Layout::kElement).begin());
}

}  // namespace pairslice::core::ss3
