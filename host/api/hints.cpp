#include "host/api/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pairslice::host {

std::string find_hint(const Task& task, const std::string& cache_directory) {
  const std::vector<Record> failures = task.first_failures();
  if (failures.empty()) return {};
  std::vector<Task::Alternative> others = task.alternatives(failures);
  if (others.empty()) return {};
  Engine engine({.devices = {"cpu"}, .threads = 1, .cache_directory = cache_directory});
  for (Task::Alternative& other : others) {
    other.job.exact = true;
    other.job.latency = false;
    const auto valid = std::ranges::count(engine.run(other.job, failures), Status::kValid, &Result::status);
    if (valid == 0) continue;
    if (failures.size() == 1) return "; the first failure verifies " + other.hint;
    return fmt::format("; {} of the first {} failures {} {}", valid, failures.size(),
                       valid == 1 ? "verifies" : "verify", other.hint);
  }
  return {};
}

}  // namespace pairslice::host
