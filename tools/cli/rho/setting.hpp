// What the options of `pairslice rho` stand for.
#pragma once

#include "host/backend/registry.hpp"
#include "host/rho/challenge.hpp"
#include "host/util/limits.hpp"
#include "tools/cli/rho/commands.hpp"
#include "tools/cli/setting.hpp"

namespace pairslice::cli::rho {

inline host::rho::Challenge challenge_of(const Options& options) {
  return host::rho::read_challenge(read_description(options.challenge, "challenge"));
}

inline host::Roster roster_of(const Options& options) {
  const EngineOptions& engine = options.records.engine;
  return host::select_backends(engine.backend, engine.devices, engine.cache_directory, warn);
}

inline unsigned threads_of(const Options& options) {
  return options.records.engine.threads != 0 ? options.records.engine.threads : host::default_threads();
}

}  // namespace pairslice::cli::rho
