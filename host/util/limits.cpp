// The files are those of cgroups(7), and of sched-bwc.rst and cgroup-v2.rst in the kernel's documentation.
#include "host/util/limits.hpp"

#include <sched.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace pairslice::host {
namespace {

namespace fs = std::filesystem;

// A file that is absent, or says "max" or -1, sets no limit.
void apply_group(const fs::path& folder, GroupLimits& limits) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) limits.cores = std::min<std::uint64_t>(limits.cores, (quota - 1) / period + 1);
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (std::uint64_t bytes = 0; std::ifstream(folder / name) >> bytes)
      limits.memory = std::min(limits.memory, bytes);
  }
}

struct Mount {
  std::string options;  // of version 1, with its controllers; empty for version 2
  fs::path top;         // the group that is mounted
  fs::path point;
};

// A line is "ID PARENT DEVICE TOP POINT ... - TYPE SOURCE OPTIONS".
std::vector<Mount> group_mounts(const fs::path& root) {
  std::vector<Mount> mounts;
  std::ifstream file(root / "proc/self/mountinfo");
  for (std::string line; std::getline(file, line);) {
    std::string word, top, point, type, options;
    std::istringstream words(line);
    words >> word >> word >> word >> top >> point;
    while (words >> word && word != "-") continue;
    words >> type >> word >> options;
    if (type == "cgroup" || type == "cgroup2")
      mounts.push_back({type == "cgroup" ? options + "," : "", top, root / fs::path(point).relative_path()});
  }
  return mounts;
}

unsigned at_most(std::uint64_t limit) {
  unsigned cores = std::thread::hardware_concurrency();
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) == 0) cores = CPU_COUNT(&mask);
  return static_cast<unsigned>(std::clamp<std::uint64_t>(cores, 1, limit));
}

}  // namespace

std::uint64_t GroupLimits::threads_in_memory() const {
  return std::max<std::uint64_t>(memory / (64 << 20), 3) - 2;
}

// A line of /proc/self/cgroup is "ID:CONTROLLERS:GROUP", without controllers in version 2.
GroupLimits group_limits(const fs::path& root) {
  GroupLimits limits;
  const std::vector<Mount> mounts = group_mounts(root);
  std::ifstream file(root / "proc/self/cgroup");
  for (std::string id, controllers, group;
       std::getline(file, id, ':') && std::getline(file, controllers, ':') && std::getline(file, group);) {
    for (const Mount& mount : mounts) {
      const bool serves = controllers.empty()
                              ? mount.options.empty()
                              : mount.options.find("," + controllers + ",") != std::string::npos;
      if (!serves) continue;
      fs::path folder = mount.point;
      apply_group(folder, limits);
      for (const fs::path& name : fs::path(group).lexically_relative(mount.top)) {
        if (name == "." || name == "..") break;
        apply_group(folder /= name, limits);
      }
    }
  }
  return limits;
}

unsigned usable_cores() { return at_most(group_limits().cores); }

unsigned default_threads() {
  const GroupLimits limits = group_limits();
  return at_most(std::min(limits.cores, limits.threads_in_memory()));
}

}  // namespace pairslice::host
