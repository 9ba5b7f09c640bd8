// What the affinity mask and the control groups let this process use.
#pragma once

#include <cstdint>
#include <filesystem>

namespace pairslice::host {

struct GroupLimits {
  std::uint64_t cores = UINT64_MAX;   // a CPU quota, rounded up
  std::uint64_t memory = UINT64_MAX;  // in bytes

  // The threads that fit the memory, at 128 MiB and 64 MiB for each; at least one.
  [[nodiscard]] std::uint64_t threads_in_memory() const;
};

// The least limits from the process's own groups up to their roots, under cgroups version 1 and 2. /proc and
// the groups' mounts are looked for below `root`.
GroupLimits group_limits(const std::filesystem::path& root = "/");

// The cores in the affinity mask, capped by the CPU quota.
unsigned usable_cores();
// The same, capped by the memory limit too.
unsigned default_threads();

}  // namespace pairslice::host
