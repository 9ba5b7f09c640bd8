// Small operations on UTF-8 text.
#pragma once

#include <string>
#include <string_view>

namespace pairslice::host {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
inline constexpr std::string_view kCodeFence = "```";  // around text copied from Markdown

// Drops ASCII white space, no-break spaces and byte-order marks from both ends.
std::string_view trim(std::string_view text);

// Whether `name` is the lower-case `field`, but for letter case and surrounding space.
bool names(std::string_view name, std::string_view field);

bool is_utf8(std::string_view text);
void append_utf8(std::string& text, char32_t code);

// `text` itself if it is UTF-8, and otherwise read as Windows-1252.
std::string to_utf8(std::string_view text);

template <class Named>
std::string join_names(const Named& all) {
  std::string text;
  for (const auto& one : all) text.append(text.empty() ? "" : ", ").append(one.name);
  return text;
}

}  // namespace pairslice::host
