// The options of `beacon` and `sample beacon`.
#pragma once

#include <fmt/ranges.h>

#include "host/api/option_values.hpp"
#include "host/jobs/beacon_chain/signed_object.hpp"
#include "host/util/number.hpp"
#include "tools/cli/arguments.hpp"

namespace pairslice::cli {

inline CLI::Option* add_validators_root(CLI::App& command, Job& job, const std::string& help) {
  const auto read = [&job](const std::string& hex) { job.validators_root = host::read_root(hex); };
  return command.add_option_function<std::string>("--genesis-validators-root", read, help)->type_name("HEX");
}

inline CLI::Option* add_beacon_network(CLI::App& command, Job& job, const std::string& help) {
  const auto read = [&job](const std::string& name) { job.beacon.network = find_beacon_network(name); };
  return command.add_option_function<std::string>("--network", read, help + host::network_names())
      ->type_name("NAME");
}

inline void add_beacon_options(CLI::App& command, RecordOptions& records) {
  BeaconOptions& beacon = records.job.beacon;
  CLI::Option* const network = add_beacon_network(command, records.job, "");
  CLI::Option* const config = command
                                  .add_option("--config", records.config,
                                              "Instead of --network: a config YAML, or /eth/v1/config/spec")
                                  ->type_name("FILE")
                                  ->excludes(network);
  config->needs(
      add_validators_root(command, records.job, "With --config, from /eth/v1/beacon/genesis")->needs(config));
  add_repeatable(command, "--keys", records.keys, "The API's validators, or one key a line")
      ->type_name("FILE");
  add_repeatable(command, "--committees", records.committees, "The API's committees")->type_name("FILE");
  add_repeatable(command, "--sync-committees", records.sync_committees,
                 "Sync committees with their period, a bootstrap, or updates")
      ->type_name("FILE");
  const auto read_parts = [&beacon](const std::string& list) {
    std::string_view rest = list;
    do {
      beacon.only.emplace_back(host::take_until(rest, ","));
    } while (!rest.empty());
  };
  command
      .add_option_function<std::string>(
          "--only", read_parts,
          fmt::format("Of blocks, check only: {}", fmt::join(host::beacon::kPartNames, ", ")))
      ->type_name("PART,...");
  const auto read_epoch = [&beacon](const std::string& text) {
    beacon.at_epoch = host::parse_number(text);
    if (!beacon.at_epoch) throw CLI::ValidationError("--at-epoch", "expected a whole number");
  };
  command
      .add_option_function<std::string>("--at-epoch", read_epoch,
                                        "Judge exits as a block of this epoch would; default: the last fork")
      ->type_name("N");
  command.footer(
      "valid is about signatures only. It does not show that the state transition accepts the object, that a "
      "Merkle\n"
      "branch holds, that a slashing is slashable, that a key inside the record is the right party's, or "
      "that more\n"
      "than one member signed an aggregate. Context files are trusted as given.");
}

inline void add_beacon_sample_options(CLI::App& command, RecordOptions& records) {
  command
      .add_option("--kind", records.job.sample.kind,
                  fmt::format("For beacon: {}", fmt::join(host::beacon::kind_names(), ", ")))
      ->type_name("NAME");
  add_beacon_network(command, records.job, "For beacon, by default the first of: ");
  command
      .add_option("--context-output", records.context_output,
                  "For beacon: the folder for the keys and committees")
      ->type_name("DIR");
}

}  // namespace pairslice::cli
