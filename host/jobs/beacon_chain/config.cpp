// A network's forks from its configuration. What matters of the YAML is flat, one `NAME: value` on a line.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "host/io/json_reader.hpp"
#include "host/jobs/beacon_chain/forks.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "pairslice/errors.hpp"

namespace pairslice {
namespace host::beacon {
namespace {

constexpr std::string_view kVersionSuffix = "forkversion";
constexpr std::string_view kEpochSuffix = "forkepoch";

// By their folded names.
using ConfigValues = std::map<std::string, std::string>;

void note_value(ConfigValues& values, std::string_view name, std::string_view value) {
  const std::string folded = fold_name(name);
  if (folded != "presetbase" && !folded.ends_with(kVersionSuffix) && !folded.ends_with(kEpochSuffix)) return;
  if (values.try_emplace(folded, value).first->second != value)
    throw UsageError(fmt::format("the config gives {} twice", name));
}

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  const bool quoted = text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

ConfigValues read_config(std::string_view text) {
  ConfigValues values;
  if (TextStream stream(Lines{std::string(trim(text))}); is_json_text(stream)) {
    const Schema schema{.inputs = {{"genesis_fork_version", FieldType::kJson}}, .joined = true};
    JsonReader reader(stream, std::make_shared<Dialect>(Dialect{schema}), JsonReader::Layout::kFree);
    for (JsonTree tree; const std::optional<Cut> object = reader.cut();) {
      if (object->fault || tree.parse(object->object)) throw UsageError("the config is not valid JSON");
      for (const JsonNode& member : tree.root()) {
        if (member.value.given()) note_value(values, member.name, trim(member.value.text));
      }
    }
    return values;
  }
  while (!text.empty()) {
    std::string_view line = take_until(text, "\r\n");
    line = take_until(line, "#");
    const std::string_view name = unquoted(take_until(line, ":"));
    note_value(values, name, unquoted(line));
  }
  return values;
}

BeaconFork fork_from(const ConfigValues& values, const std::string& name, std::uint64_t epoch) {
  const auto given = values.find(name + std::string(kVersionSuffix));
  const Bytes version = given == values.end() ? Bytes() : parse_hex(given->second).value_or(Bytes());
  if (version.size() != sizeof(ForkVersion))
    throw UsageError(fmt::format("the config has no fork version of 8 hex digits for {}", name));
  return {name == "genesis" ? "phase0" : name, first_bytes<sizeof(ForkVersion)>(version), epoch};
}

BeaconNetwork network_from(const ConfigValues& values, const Root& validators_root) {
  if (const auto preset = values.find("presetbase");
      preset != values.end() && !names(preset->second, "mainnet"))
    throw UsageError(fmt::format("the config's preset is '{}', and only mainnet's is known", preset->second));
  BeaconNetwork network{{fork_from(values, "genesis", 0)}, validators_root};
  for (const auto& [key, value] : values) {
    if (!key.ends_with(kEpochSuffix) || key.starts_with("genesis")) continue;
    const std::string name = key.substr(0, key.size() - kEpochSuffix.size());
    const std::optional<std::uint64_t> epoch = parse_number(value);
    if (!epoch)
      throw UsageError(fmt::format("the config's fork epoch for {} is no whole number below 2^64", name));
    if (*epoch != UINT64_MAX) network.forks.push_back(fork_from(values, name, *epoch));
  }
  std::ranges::stable_sort(network.forks, {},
                           [](const BeaconFork& fork) { return std::ranges::find(kForkNames, fork.name); });
  static_cast<void>(Schedule(network));
  return network;
}

}  // namespace
}  // namespace host::beacon

BeaconNetwork parse_beacon_config(std::string_view text, const Root& validators_root) {
  return host::beacon::network_from(host::beacon::read_config(text), validators_root);
}

}  // namespace pairslice
