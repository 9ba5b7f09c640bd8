// Whole numbers of 64 bits, as records hold them and as people write them.
#pragma once

#include <charconv>
#include <optional>
#include <span>
#include <string_view>

#include "host/formats/text.hpp"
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
