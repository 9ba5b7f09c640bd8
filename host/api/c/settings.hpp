// The tables of keys and the settings of pairslice.h.
#pragma once

#include <map>
#include <mutex>

#include "host/api/named_job.hpp"
#include "host/util/per_process.hpp"

// NOLINTBEGIN(readability-identifier-naming)
struct pairslice_keys {
  std::shared_ptr<pairslice::KeyTable> table;
};

struct pairslice_settings {
  // The first call for a job reads its files, and others wait for that.
  std::shared_ptr<const pairslice::host::NamedJob> resolve(const std::string& job,
                                                           const std::atomic<bool>& cancelled,
                                                           pairslice::Engine& to_warn) const;

  struct Resolved {
    std::timed_mutex mutex;
    std::map<std::string, std::shared_ptr<const pairslice::host::NamedJob>> jobs;
  };

  pairslice::host::NamedOptions options;
  std::shared_ptr<const pairslice::KeyTable> keys;
  bool spoiled = false;  // by a function that failed
  mutable pairslice::host::PerProcess<Resolved> resolved;
};
// NOLINTEND(readability-identifier-naming)
