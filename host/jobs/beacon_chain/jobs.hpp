// The jobs on Ethereum's beacon chain.
#pragma once

#include "host/pipeline/task.hpp"

namespace pairslice::host {

extern const JobType kBeaconChainJob, kSampleBeaconChainJob;

using RunJob = std::function<std::vector<Result>(const Job&, std::vector<Record>)>;

// The files that `sample beacon` writes for its records to be checked with, by their names.
std::map<std::string, std::string> sample_beacon_context(const Job& job, const RunJob& run);

}  // namespace pairslice::host
