// `groth16` and `sample groth16`.
#pragma once

#include "host/pipeline/task.hpp"

namespace pairslice::host {

extern const JobType kGroth16Job, kSampleGroth16Job;

// snarkjs's JSON for the key that the job's samples are under. It starts with kSampleKeyStart.
std::string sample_groth16_key(const Job& job);
inline constexpr std::string_view kSampleKeyStart =
    R"({"comment":"made by pairslice sample, from a trapdoor that is public")";

}  // namespace pairslice::host
