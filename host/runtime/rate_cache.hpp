// Measured rates, kept between runs. The cache may be lost, damaged or unwritable: that only costs a
// measurement.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/backend/registry.hpp"
#include "host/util/cache_file.hpp"

namespace pairslice::host {

// Holds one rate for each of `backends`, in order, for this build on this CPU. With no directory it holds
// nothing.
class RateCache {
 public:
  RateCache(const std::string& directory, const Backends& backends, core::FieldId field);

  [[nodiscard]] std::optional<std::vector<Rate>> load() const;
  void save(const std::vector<Rate>& rates) const;

 private:
  CacheFile file_;
  std::size_t count_;
};

}  // namespace pairslice::host
