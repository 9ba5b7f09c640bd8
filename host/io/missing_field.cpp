#include "host/io/missing_field.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "host/io/slots.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

constexpr std::size_t kLongestShown = 48;
constexpr std::size_t kMostShown = 12;

// As one word of a shell's command.
std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '=';
  };
  if (std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

// Whether the letters of `part` stand in `whole` in their order.
bool is_spread_in(std::string_view part, std::string_view whole) {
  for (const char c : whole) part.remove_prefix(part.starts_with(c) ? 1 : 0);
  return part.empty();
}

// An abbreviation such as sig or pk, a longer name such as validator_pubkey, or one with letters swapped.
bool is_near(std::string_view name, std::string_view field) {
  const std::string given = fold_name(name);
  const std::string wanted = fold_name(field);
  if (given.size() < 2) return false;
  const bool shortened = is_spread_in(given, wanted) && (given[0] == wanted[0] || wanted.ends_with(given));
  return shortened || (wanted.size() > 2 && is_spread_in(wanted, given)) ||
         std::ranges::is_permutation(given, wanted);
}

// The path of the first member below `node` that has the slot.
std::optional<std::string> path_to(const Schema& schema, std::optional<Slot> slot, const JsonNode& node) {
  for (const JsonNode& inner : node) {
    if (inner.name.size() > kLongestShown) continue;
    const std::string name(inner.name);
    if (!name.empty() && inner.value.given() && record_slot(schema, name) == slot) return name;
    if (const std::optional<std::string> rest = path_to(schema, slot, inner))
      return name.empty() ? *rest : name + "." + *rest;
  }
  return std::nullopt;
}

std::vector<std::string> member_names(const JsonNode& object) {
  std::vector<std::string> names;
  for (const JsonNode& member : object) {
    if (member.value.given()) names.emplace_back(member.name);
  }
  return names;
}

std::string list_names(std::span<const std::string> names, std::string_view owner = "the record") {
  std::vector<std::string_view> shown;
  for (const std::string& name : names.first(std::min(names.size(), kMostShown)))
    shown.emplace_back(name.size() > kLongestShown ? std::string_view("...") : name);
  if (shown.empty()) return fmt::format("{} has no fields", owner);
  return fmt::format("{} has {}{}", owner, fmt::join(shown, ", "), names.size() > kMostShown ? ", ..." : "");
}

std::string try_field(std::string_view wanted, const std::string& path) {
  return "; try --field " + shell_word(fmt::format("{}={}", wanted, path));
}

}  // namespace

std::string describe_members(const JsonNode& object) {
  return list_names(member_names(object), object.name.empty() ? "the object" : object.name);
}

std::string describe_missing(const Schema& schema, std::string_view wanted,
                             std::span<const std::string> names) {
  const auto near = std::ranges::find_if(names, [&](const std::string& name) {
    return name.size() <= kLongestShown && !record_slot(schema, name) && is_near(name, wanted);
  });
  return list_names(names) + (near == names.end() ? "" : try_field(wanted, *near));
}

std::string describe_missing(const Schema& schema, std::string_view wanted, const JsonNode& record) {
  const std::vector<std::string> names = member_names(record);
  const bool has_fields =
      std::ranges::any_of(names, [&](const std::string& name) { return marks_record(schema, name); });
  const std::string path = path_to(schema, record_slot(schema, wanted), record).value_or("");
  const std::size_t dot = path.rfind('.');
  if (dot == std::string::npos) return describe_missing(schema, wanted, names);
  if (has_fields) return list_names(names) + try_field(wanted, path);
  const std::string& above = schema.reading.records.text;
  return list_names(names) + "; try --records " +
         shell_word(above + (above.empty() ? "" : ".") + path.substr(0, dot));
}

}  // namespace pairslice::host
