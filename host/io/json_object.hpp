// A JSON object that describes a setting. Names match as those of records do, and null stands for absent.
// Every refusal is a UsageError that names the field.
#pragma once

#include <simdjson.h>

#include <optional>
#include <string>
#include <string_view>

namespace pairslice::host {

class JsonObject {
 public:
  // A field's names, in lower case and the usual one first.
  using Names = std::initializer_list<std::string_view>;

  // `parser` holds the values. `subject` is what they describe.
  JsonObject(simdjson::dom::parser& parser, std::string_view json, std::string_view subject);

  // A number counts as its digits.
  static std::string text_of(simdjson::dom::element value);

  [[nodiscard]] std::optional<simdjson::dom::element> find(Names field) const;
  [[nodiscard]] simdjson::dom::element require(Names field) const;
  [[nodiscard]] JsonObject inner(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> text(Names field) const;

  // `parse` returns an optional, which is empty for text that is not `kind`.
  template <class Parse>
  auto parsed(Names field, const Parse& parse, std::string_view kind) const {
    const std::optional<std::string> given = text(field);
    auto value = given ? parse(*given) : std::nullopt;
    if (given && !value) refuse(field, std::string("is not ").append(kind));
    return value;
  }

  [[noreturn]] void refuse(Names field, std::string_view why) const;

 private:
  simdjson::dom::object object_;
  std::string prefix_;  // of a field's name in a message
};

}  // namespace pairslice::host
