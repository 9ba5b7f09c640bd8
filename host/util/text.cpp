#include "host/util/text.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/ir/lasting.hpp"
#include "host/util/converter.hpp"
#include "host/util/cpu_features.hpp"

namespace pairslice::host {

namespace {

constexpr bool is_joiner(char c) { return c == '_' || c == '-' || c == ' '; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace

std::string_view trim(std::string_view text) {
  static constexpr std::array<std::string_view, 6> kSpaces{" ", "\t", "\r", "\n", "\xC2\xA0", kByteOrderMark};
  const auto is_plain = [](unsigned char c) { return c > ' ' && c < 0x80; };
  if (text.empty() || (is_plain(text.front()) && is_plain(text.back()))) return text;
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : kSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

bool names(std::string_view name, std::string_view field) {
  return std::ranges::equal(trim(name), field, {}, lower);
}

bool names_field(std::string_view name, std::string_view field) {
  name = trim(name);
  for (std::size_t i = 0, j = 0;; ++i, ++j) {
    while (i < name.size() && is_joiner(name[i])) ++i;
    while (j < field.size() && is_joiner(field[j])) ++j;
    if (i == name.size() || j == field.size()) return i == name.size() && j == field.size();
    if (lower(name[i]) != lower(field[j])) return false;
  }
}

std::string fold_name(std::string_view name) {
  std::string folded;
  for (const char c : trim(name)) folded.append(is_joiner(c) ? 0 : 1, lower(c));
  return folded;
}

void choose_simdjson_kernel() {
  core::lasting([] {
    auto& active = simdjson::get_active_implementation();
    const bool needs_avx = active->name() == "haswell" || active->name() == "icelake";
    const bool runs = active->name() == "icelake" ? cpu_has_avx512() : cpu_has_avx2();
    const auto* const older =
        simdjson::get_available_implementations()[cpu_has_avx2() ? "haswell" : "westmere"];
    if (needs_avx && !runs && older != nullptr) active = older;
    return true;
  });
}

bool is_utf8(std::string_view text) {
  choose_simdjson_kernel();
  return text.empty() || simdjson::validate_utf8(text.data(), text.size());
}

// The five bytes that Windows-1252 leaves undefined stand for the control codes of their own values, as in
// the WHATWG Encoding Standard.
std::string to_utf8(std::string_view text) {
  if (is_utf8(text)) return std::string(text);
  std::string converted;
  for (Converter converter("CP1252"); !converter.convert(text, converted); text.remove_prefix(1))
    converted.append({'\xC2', text.front()});
  return converted;
}

std::string escape_controls(std::string_view utf8) {
  std::string text;
  text.reserve(utf8.size());
  for (unsigned char before = 0; const unsigned char byte : utf8) {
    const bool is_c1 = std::exchange(before, byte) == 0xC2 && byte >= 0x80 && byte < 0xA0;
    if (is_c1) text.pop_back();
    if (is_c1 || byte < 0x20 || byte == 0x7F) {
      text += fmt::format("\\u{:04x}", byte);
    } else {
      text += static_cast<char>(byte);
    }
  }
  return text;
}

std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view head = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

}  // namespace pairslice::host
