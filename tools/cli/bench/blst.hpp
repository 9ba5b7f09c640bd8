// blst's times, from the baselines that a build with blst leaves beside the command.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace pairslice::cli::bench {

inline constexpr std::string_view kBlst = "blst";

bool has_blst();
// Seconds for an item in one run, by the name of our workload. Throws BackendError.
std::map<std::string, double> time_blst();

}  // namespace pairslice::cli::bench
