// Hex as people and spreadsheets write it, and as the command prints it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pairslice/records.hpp"

namespace pairslice::host {

// Allows surrounding space, `0x` or PostgreSQL's `\x`, either letter case, and a spreadsheet's text guards
// '00ab and ="00ab".
std::optional<Bytes> parse_hex(std::string_view text);

// The same for a number, big-endian: one digit or more, and their count may be odd.
std::optional<Bytes> parse_hex_number(std::string_view text);

// The most hex digits that stand together in `text`.
std::size_t longest_hex_run(std::string_view text);
// Whether `text` has more of them than words, dates and counts do, and so seems to hold a value.
inline bool has_long_hex(std::string_view text) { return longest_hex_run(text) >= 32; }

// The part of `text` that parse_hex takes for the digits.
std::string_view digits_of(std::string_view text);

// Why parse_hex refuses `text`.
std::string explain_bad_hex(std::string_view text);

void append_hex(std::string& text, std::span<const std::uint8_t> bytes);

inline std::string to_hex(std::span<const std::uint8_t> bytes) {
  std::string text;
  append_hex(text, bytes);
  return text;
}

// The hex digits of a big-endian number, without leading zeros.
std::string to_hex_number(std::span<const std::uint8_t> bytes);

}  // namespace pairslice::host
