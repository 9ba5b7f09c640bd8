// A job from the command's name for it and the command's options, for the interfaces that run any job.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "host/pipeline/task.hpp"

namespace pairslice::host {

// A name may have `_` for `-`, and may start with `--`. A flag's value is "true" or "false"; empty is true.
// Of an option that the command does not repeat, the last use counts.
using NamedOptions = std::vector<std::pair<std::string, std::string>>;

struct NamedJob {
  Job job;
  Settings settings = {};
  std::vector<std::string> warnings = {};  // about the files that were read
};

// `start` may have a table of keys, a beacon context, a Groth16 key or a KZG setup. This reads the files that
// the options name, and so throws IoError and Interrupted besides UsageError.
NamedJob resolve_job(std::string_view name, const NamedOptions& options, Job start,
                     const std::atomic<bool>& cancelled);

}  // namespace pairslice::host
