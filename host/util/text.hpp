// Small operations on UTF-8 text.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace pairslice::host {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
inline constexpr std::string_view kCodeFence = "```";  // around text copied from Markdown

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Drops ASCII white space, no-break spaces and byte-order marks from both ends.
std::string_view trim(std::string_view text);

// Whether `name` is the lower-case `field`, but for letter case and surrounding space.
bool names(std::string_view name, std::string_view field);

// A field's name is compared without letter case, `_`, `-` and spaces.
bool names_field(std::string_view name, std::string_view field);
std::string fold_name(std::string_view name);

bool is_utf8(std::string_view text);

// `text` itself if it is UTF-8, and otherwise read as Windows-1252.
std::string to_utf8(std::string_view text);

// Writes each C0 and C1 control code and DEL as JSON would, such as \u001b, so that no terminal obeys it.
std::string escape_controls(std::string_view utf8);
// Any bytes, as text that is safe to show.
inline std::string printable(std::string_view text) { return escape_controls(to_utf8(text)); }

// Takes text off the front of `text`, up to and with the first of `separators`, and returns it without that.
std::string_view take_until(std::string_view& text, std::string_view separators);

// simdjson 3.0 picks its kernel without asking whether the system saves AVX's registers. This must come
// before any use of it.
void choose_simdjson_kernel();

template <class Named>
std::string join_names(const Named& all) {
  std::string text;
  for (const auto& one : all) text.append(text.empty() ? "" : ", ").append(one.name);
  return text;
}

}  // namespace pairslice::host
