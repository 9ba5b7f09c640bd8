// The content is a line of three numbers for each back end.
#include "host/runtime/rate_cache.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

#include "host/util/cpu.hpp"

namespace pairslice::host {
namespace {

std::string fingerprint(const Backends& backends, core::FieldId field) {
  std::string text = fmt::format("pairslice {}; {}; {}; field {}", PAIRSLICE_VERSION, __VERSION__,
                                 cpu_model(), static_cast<int>(field));
  // A faster kernel comes with a new typical rate, which retires what was measured on the old one.
  for (const auto& backend : backends) {
    text += fmt::format("; {} on {} at {}", backend->description().name, backend->description().device,
                        backend->typical_rate(field).multiply);
  }
  return text;
}

}  // namespace

RateCache::RateCache(const std::string& directory, const Backends& backends, core::FieldId field)
    : file_(directory, "rates", fingerprint(backends, field)), count_(backends.size()) {}

std::optional<std::vector<Rate>> RateCache::load() const {
  // Rates measured at a bad moment must not mislead for ever.
  constexpr std::chrono::hours kLifetime{24};
  if (!file_.written_within(kLifetime)) return std::nullopt;

  std::istringstream content(file_.load().value_or(""));
  std::vector<Rate> rates(count_);
  for (Rate& rate : rates) {
    for (double* part : {&rate.multiply, &rate.linear, &rate.transfer}) {
      if (!(content >> *part) || !std::isfinite(*part) || *part <= 0) return std::nullopt;
    }
  }
  if (content.get() != '\n') return std::nullopt;
  return rates;
}

void RateCache::save(const std::vector<Rate>& rates) const {
  std::string content;
  for (const Rate& rate : rates)
    content += fmt::format("{} {} {}\n", rate.multiply, rate.linear, rate.transfer);
  file_.save(content);
}

}  // namespace pairslice::host
