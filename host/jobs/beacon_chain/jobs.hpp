// The jobs on Ethereum's beacon chain.
#pragma once

#include "host/pipeline/task.hpp"

namespace pairslice::host {

extern const JobType kBeaconChainJob, kSampleBeaconChainJob;

// The files that `sample beacon` writes for its records to be checked with, by their names.
std::map<std::string, std::string> sample_beacon_context(Engine& engine, const Job& job);

}  // namespace pairslice::host
