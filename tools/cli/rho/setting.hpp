// What the options of `pairslice rho` stand for.
#pragma once

#include "host/api/option_values.hpp"
#include "host/backend/registry.hpp"
#include "host/rho/challenge.hpp"
#include "host/util/limits.hpp"
#include "tools/cli/rho/commands.hpp"

namespace pairslice::cli::rho {

inline host::rho::Challenge challenge_of(const Options& options) {
  return host::rho::read_challenge(host::read_description(options.challenge, "challenge", interrupted()));
}

inline host::Roster roster_of(const Options& options) {
  const EngineOptions& engine = options.records.engine;
  return host::select_backends(engine.backend, engine.devices, engine.cache_directory, warn);
}

inline unsigned threads_of(const Options& options) {
  return options.records.engine.threads != 0 ? options.records.engine.threads : host::default_threads();
}

}  // namespace pairslice::cli::rho
