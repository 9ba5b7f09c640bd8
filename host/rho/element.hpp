// Up to 192 coefficients of GF(2), in any basis.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "pairslice/records.hpp"

namespace pairslice::host::rho {

struct Element {
  static constexpr int kBits = 192;
  std::array<std::uint64_t, kBits / 64> words{};

  static Element monomial(int exponent) { return Element{{1}} << exponent; }
  // Nothing if the number has more than `bits` bits.
  static std::optional<Element> from_big_endian(std::span<const std::uint8_t> bytes, int bits) {
    Element element;
    for (const std::uint8_t byte : bytes) {
      if (element.byte(kBits / 8 - 1) != 0) return std::nullopt;
      element = element << 8;
      element.words[0] |= byte;
    }
    return element == element.low(bits) ? std::optional(element) : std::nullopt;
  }

  [[nodiscard]] Bytes big_endian(int size = kBits / 8) const {
    Bytes bytes;
    for (int i = size - 1; i >= 0; --i) bytes.push_back(byte(i));
    return bytes;
  }

  [[nodiscard]] bool bit(int index) const { return (words[index / 64] >> index % 64 & 1) != 0; }
  [[nodiscard]] std::uint8_t byte(int index) const {
    return static_cast<std::uint8_t>(words[index / 8] >> index % 8 * 8);
  }
  [[nodiscard]] int weight() const {
    return std::popcount(words[0]) + std::popcount(words[1]) + std::popcount(words[2]);
  }
  [[nodiscard]] Element low(int bits) const { return *this ^ *this >> bits << bits; }

  bool operator==(const Element&) const = default;
  // As numbers.
  bool operator<(const Element& other) const {
    const int differs = words[2] != other.words[2] ? 2 : words[1] != other.words[1] ? 1 : 0;
    return words[differs] < other.words[differs];
  }

  Element operator^(const Element& other) const {
    return {{words[0] ^ other.words[0], words[1] ^ other.words[1], words[2] ^ other.words[2]}};
  }

  Element operator<<(int count) const {
    auto [a, b, c] = words;
    for (; count >= 64; count -= 64) c = b, b = a, a = 0;
    return {{a << count, b << count | a >> 1 >> (63 - count), c << count | b >> 1 >> (63 - count)}};
  }

  Element operator>>(int count) const {
    auto [a, b, c] = words;
    for (; count >= 64; count -= 64) a = b, b = c, c = 0;
    return {{a >> count | b << 1 << (63 - count), b >> count | c << 1 << (63 - count), c >> count}};
  }
};

}  // namespace pairslice::host::rho
