// Whole numbers of 64 bits, as records hold them and as people write them.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <span>
#include <string_view>

#include "host/util/text.hpp"
#include "pairslice/records.hpp"

namespace pairslice::host {

inline constexpr std::size_t kNumberBytes = 8;

inline Bytes big_endian(std::uint64_t number, std::size_t size = kNumberBytes) {
  Bytes bytes(size);
  for (std::size_t i = size; i-- > 0; number >>= 8) bytes[i] = static_cast<std::uint8_t>(number);
  return bytes;
}

inline std::uint64_t from_big_endian(std::span<const std::uint8_t> bytes) {
  std::uint64_t number = 0;
  for (const std::uint8_t byte : bytes) number = number << 8 | byte;
  return number;
}

inline bool is_all_zeros(const Bytes& bytes) { return std::ranges::count(bytes, 0) == std::ssize(bytes); }

// The start of `bytes`, filled up with zeros if it is too short.
template <std::size_t kSize>
std::array<std::uint8_t, kSize> first_bytes(const Bytes& bytes) {
  std::array<std::uint8_t, kSize> head{};
  std::copy_n(bytes.begin(), std::min(kSize, bytes.size()), head.begin());
  return head;
}

// For example "1 gap" or "2 gaps".
inline std::string counted(std::uint64_t count, std::string_view thing) {
  return std::to_string(count).append(" ").append(thing).append(count == 1 ? "" : "s");
}

// Decimal digits, with any space around them. Data frames add ".0". An exponent may have cost digits, and
// "1.000" may be a thousand, so neither is read.
inline std::optional<std::uint64_t> parse_number(std::string_view text) {
  text = trim(text);
  if (text.ends_with(".0")) text.remove_suffix(2);
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace pairslice::host
