// The file is a line with the fingerprint, then a line of three numbers for each back end.
#include "host/rate_cache.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <fstream>

#include "host/cpu.hpp"

namespace pairslice::host {

RateCache::RateCache(const std::string& directory, const Backends& backends, core::FieldId field)
    : fingerprint_(fmt::format("pairslice {}; {}; {}; field {}", PAIRSLICE_VERSION, __VERSION__, cpu_model(),
                               static_cast<int>(field))),
      count_(backends.size()) {
  // A faster kernel comes with a new typical rate, which retires what was measured on the old one.
  for (const auto& backend : backends) {
    fingerprint_ += fmt::format("; {} on {} at {}", backend->description().name,
                                backend->description().device, backend->typical_rate(field).multiply);
  }
  if (directory.empty()) return;
  path_ =
      std::filesystem::path(directory) / fmt::format("rates-{:016x}", std::hash<std::string>{}(fingerprint_));
}

std::optional<std::vector<Rate>> RateCache::load() const {
  // Rates measured at a bad moment must not mislead for ever.
  constexpr std::chrono::hours kLifetime{24};
  std::error_code missing;
  const auto written = std::filesystem::last_write_time(path_, missing);
  if (missing || written < std::filesystem::file_time_type::clock::now() - kLifetime) return std::nullopt;

  std::ifstream file(path_);
  if (std::string line; !std::getline(file, line) || line != fingerprint_) return std::nullopt;
  std::vector<Rate> rates(count_);
  for (Rate& rate : rates) {
    for (double* part : {&rate.multiply, &rate.linear, &rate.transfer}) {
      if (!(file >> *part) || !std::isfinite(*part) || *part <= 0) return std::nullopt;
    }
  }
  if (file.get() != '\n') return std::nullopt;
  return rates;
}

void RateCache::save(const std::vector<Rate>& rates) const {
  if (path_.empty()) return;
  std::error_code ignored;
  std::filesystem::create_directories(path_.parent_path(), ignored);
  const std::filesystem::path draft = fmt::format("{}.{}", path_.string(), gettid());
  std::ofstream file(draft);
  file << fingerprint_ << '\n';
  for (const Rate& rate : rates) file << fmt::format("{} {} {}\n", rate.multiply, rate.linear, rate.transfer);
  file.close();
  if (file) std::filesystem::rename(draft, path_, ignored);
  std::filesystem::remove(draft, ignored);
}

}  // namespace pairslice::host
