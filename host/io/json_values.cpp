#include "host/io/json_values.hpp"

#include <charconv>

#include "host/io/text_stream.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

// RFC 8259, section 6.
bool is_number(std::string_view text) {
  if (!text.empty() && text[0] != '0' && std::ranges::all_of(text, is_digit)) return true;
  const auto skip = [&](std::string_view any_of) {
    const bool found = !text.empty() && any_of.find(text.front()) != std::string_view::npos;
    text.remove_prefix(found ? 1 : 0);
    return found;
  };
  const auto digits = [&] {
    const auto count = std::ranges::find_if_not(text, is_digit) - text.begin();
    text.remove_prefix(count);
    return count != 0;
  };
  skip("-");
  if (!skip("0") && !digits()) return false;
  if (skip(".") && !digits()) return false;
  if (skip("eE")) {
    skip("+-");
    if (!digits()) return false;
  }
  return text.empty();
}

// Of a list or an object that has just been read, and that stands inside another.
std::string_view text_from(std::string_view bracket, json::value value) {
  return trim({bracket.data(), value.current_location().value()});
}

}  // namespace

std::string_view lone_surrogate(const char* text) {
  constexpr std::size_t kLength = 6;
  const auto unit = [](const char* at) {
    unsigned code = 0;
    const bool valid =
        at[0] == '\\' && at[1] == 'u' && std::from_chars(at + 2, at + kLength, code, 16).ptr == at + kLength;
    return valid ? std::optional(code & 0xFC00) : std::nullopt;
  };
  std::string_view found;
  for (; *text != '"'; ++text) {
    if (*text != '\\') continue;
    if (unit(text) == 0xD800 && unit(text + kLength) == 0xDC00) {
      text += kLength;
    } else if (unit(text) == 0xD800 || unit(text) == 0xDC00) {
      if (found.empty()) found = {text, kLength};
    } else if (!unit(text) && std::string_view("\"\\/bfnrt").find(text[1]) == std::string_view::npos) {
      throw simdjson::simdjson_error(simdjson::STRING_ERROR);
    }
    ++text;
  }
  return found;
}

RawValue read_value(json::value value) {
  const json::json_type type = value.type();
  const std::string_view token = value.raw_json_token();
  if (type == json::json_type::string) {
    if (std::string_view text; value.get_string().get(text) == simdjson::SUCCESS)
      return {.kind = RawKind::kText, .text = text};
    return {.kind = RawKind::kLoneSurrogate, .text = lone_surrogate(token.data() + 1)};
  }
  if (type == json::json_type::object) {
    for_each_field(value.get_object(),
                   [](std::string_view /*key*/, json::value inner) { read_value(inner); });
    return {.kind = RawKind::kObject, .text = text_from(token, value)};
  }
  if (type == json::json_type::array) {
    for (json::value inner : value.get_array()) read_value(inner);
    return {.kind = RawKind::kList, .text = text_from(token, value)};
  }
  std::string_view text = token;
  while (!text.empty() && (is_blank(text.back()) || is_line_break(text.back()))) text.remove_suffix(1);
  if (text == "null") return {.kind = RawKind::kNull};
  if (text != "true" && text != "false" && !is_number(text))
    throw simdjson::simdjson_error(simdjson::NUMBER_ERROR);
  return {.kind = RawKind::kLiteral, .text = text};
}

}  // namespace pairslice::host
