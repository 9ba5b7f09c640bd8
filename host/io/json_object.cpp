#include "host/io/json_object.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/util/text.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {

JsonObject::JsonObject(simdjson::dom::parser& parser, std::string_view json, std::string_view subject)
    : prefix_(fmt::format("the {}'s ", subject)) {
  choose_simdjson_kernel();
  const simdjson::error_code error = parser.parse(simdjson::padded_string(trim(json))).get(object_);
  if (error == simdjson::SUCCESS) return;
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (!trim(json).starts_with('{')) refuse({"description"}, "is not a JSON object");
  refuse(
      {"description"},
      fmt::format("cannot be read as JSON: {}{}", simdjson::error_message(error),
                  error == simdjson::NUMBER_ERROR ? "; write a number from 2^64 up as hex in quotes" : ""));
}

std::string JsonObject::text_of(simdjson::dom::element value) {
  return value.is_string() ? std::string(trim(value.get_string().value())) : simdjson::minify(value);
}

std::optional<simdjson::dom::element> JsonObject::find(Names field) const {
  std::optional<simdjson::dom::element> found;
  for (const auto& entry : object_) {
    const auto matches = [&](std::string_view name) { return names_field(entry.key, name); };
    if (std::ranges::none_of(field, matches) || entry.value.is_null()) continue;
    if (found) refuse(field, "is given more than once");
    found = entry.value;
  }
  return found;
}

simdjson::dom::element JsonObject::require(Names field) const {
  const auto value = find(field);
  if (!value) refuse(field, "is missing");
  return *value;
}

JsonObject JsonObject::inner(std::string_view name) const {
  JsonObject nested = *this;
  if (require({name}).get(nested.object_) != simdjson::SUCCESS) refuse({name}, "is not a JSON object");
  nested.prefix_.append(name).append(".");
  return nested;
}

std::optional<std::string> JsonObject::text(Names field) const {
  const auto value = find(field);
  return value ? std::optional(text_of(*value)) : std::nullopt;
}

void JsonObject::refuse(Names field, std::string_view why) const {
  throw UsageError(fmt::format("{}{} {}", prefix_, *field.begin(), why));
}

}  // namespace pairslice::host
