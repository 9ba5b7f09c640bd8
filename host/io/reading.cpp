#include "host/io/reading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/io/slots.hpp"
#include "host/util/text.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

// Splits NAME=REST.
std::pair<Slot, std::string_view> assignment(const Schema& schema, std::string_view option,
                                             std::string_view text) {
  if (text.find('=') == std::string_view::npos)
    throw UsageError(fmt::format("{} takes NAME={}", option, option == "--set" ? "VALUE" : "PATH"));
  const std::string_view name = take_until(text, "=");
  const std::optional<Slot> slot = record_slot(schema, name);
  if (!slot) {
    throw UsageError(fmt::format("{}: the command has no field '{}'; it reads {}", option, name,
                                 schema.listed ? std::string(kPairsField) : join_names(schema.inputs)));
  }
  return {*slot, text};
}

}  // namespace

Path::Path(std::string_view option, std::string_view dotted) : text(to_utf8(dotted)) {
  for (std::string_view rest = text; !rest.empty();) steps.emplace_back(take_until(rest, "."));
  if (steps.empty() || text.ends_with('.') || std::ranges::count(steps, "") != 0)
    throw UsageError(fmt::format("{}: '{}' is no path, which is names joined by dots", option, text));
}

std::vector<std::string> uses_of(const Settings& settings, const std::string& option) {
  std::vector<std::string> uses;
  const auto found = settings.find(option);
  if (found == settings.end()) return uses;
  for (std::string_view rest = found->second; !rest.empty();) uses.emplace_back(take_until(rest, "\n"));
  return uses;
}

Reading::Reading(const Schema& schema, const Settings& settings) {
  const auto uses = [&](const std::string& option) {
    if (settings.contains(option)) identity[option] = settings.at(option);
    return uses_of(settings, option);
  };
  const auto require_new = [&](bool is_new, std::string_view option, Slot slot) {
    if (!is_new) throw UsageError(fmt::format("{} names {} twice", option, slot_name(schema, slot)));
  };
  for (const std::string& path : uses("--records")) records = Path("--records", path);
  for (const std::string& use : uses("--field")) {
    const auto [slot, path] = assignment(schema, "--field", use);
    require_new(fields.try_emplace(slot, "--field", path).second, "--field", slot);
  }
  for (const std::string& use : uses("--set")) {
    const auto [slot, value] = assignment(schema, "--set", use);
    // An empty message is a value, but more often a variable that was not set.
    if (value.empty()) throw UsageError(fmt::format("--set {} has no value; is a variable unset?", use));
    require_new(sets.try_emplace(slot, value).second, "--set", slot);
  }
  for (const std::string& path : uses("--keep")) {
    if (std::ranges::count(keeps, path, &Path::text) == 0) keeps.emplace_back("--keep", path);
  }
  for (const std::string& form : uses("--bytes")) {
    if (form != "hex" && form != "base64") throw UsageError("--bytes is hex or base64");
    base64 = form == "base64";
  }
  if (!base64) identity.erase("--bytes");
}

}  // namespace pairslice::host
