#include "host/util/keccak.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace pairslice::host {
namespace {

// Lane (x, y) is at x + 5y. Its bytes are in the order of the input on a little-endian machine.
using KeccakState = std::array<std::uint64_t, 25>;
static_assert(std::endian::native == std::endian::little);

// FIPS 202, 3.2.5: bit 2^j - 1 of each round's constant comes from a shift register.
constexpr auto kRoundConstants = [] {
  std::array<std::uint64_t, 24> constants{};
  unsigned shift_register = 1;
  for (std::uint64_t& constant : constants) {
    for (int j = 0; j < 7; ++j) {
      constant |= std::uint64_t{shift_register & 1} << ((1 << j) - 1);
      shift_register = shift_register << 1 ^ (shift_register >> 7) * 0x171;
    }
  }
  return constants;
}();

// FIPS 202, 3.2.2: along the orbit of (1, 0) under the step π, the rotations are the triangular numbers.
constexpr auto kRotations = [] {
  std::array<int, 25> rotations{};
  for (int t = 0, x = 1, y = 0; t < 24; ++t) {
    rotations.at(x + 5 * y) = (t + 1) * (t + 2) / 2 % 64;
    const int next = (2 * x + 3 * y) % 5;
    x = y;
    y = next;
  }
  return rotations;
}();

void permute(KeccakState& a) {
  for (const std::uint64_t constant : kRoundConstants) {
    std::array<std::uint64_t, 5> parity{};
    KeccakState b{};
#pragma GCC unroll 25
    for (int i = 0; i < 25; ++i) parity[i % 5] ^= a[i];
#pragma GCC unroll 25
    for (int i = 0; i < 25; ++i) {
      const int x = i % 5;
      const int y = i / 5;
      b[y + 5 * ((2 * x + 3 * y) % 5)] =
          std::rotl(a[i] ^ parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1), kRotations[i]);
    }
#pragma GCC unroll 25
    for (int i = 0; i < 25; ++i) a[i] = b[i] ^ (~b[i - i % 5 + (i + 1) % 5] & b[i - i % 5 + (i + 2) % 5]);
    a[0] ^= constant;
  }
}

}  // namespace

std::array<std::uint8_t, 32> keccak256(std::initializer_list<std::span<const std::uint8_t>> parts) {
  KeccakState state{};
  auto* const block = reinterpret_cast<std::uint8_t*>(state.data());
  std::size_t filled = 0;
  for (std::span<const std::uint8_t> part : parts) {
    while (!part.empty()) {
      const std::size_t count = std::min(part.size(), kKeccakBlockBytes - filled);
      for (const std::uint8_t byte : part.first(count)) block[filled++] ^= byte;
      part = part.subspan(count);
      if (filled < kKeccakBlockBytes) continue;
      permute(state);
      filled = 0;
    }
  }
  block[filled] ^= 0x01;
  block[kKeccakBlockBytes - 1] ^= 0x80;
  permute(state);
  std::array<std::uint8_t, 32> digest{};
  std::memcpy(digest.data(), block, digest.size());
  return digest;
}

}  // namespace pairslice::host
