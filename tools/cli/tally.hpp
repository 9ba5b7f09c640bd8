// What a job's summary says. A checkpoint holds all of it.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "pairslice/records.hpp"

namespace pairslice::cli {

struct Tally {
  using Key = std::array<std::uint8_t, 48>;

  void count(Operation operation, const Result& result);
  [[nodiscard]] std::uint64_t total() const;
  [[nodiscard]] bool any_failed() const;
  // For example "3 records: 2 valid, 1 invalid; 0.05 s, 60 records/s on avx2; 2 repeated keys".
  [[nodiscard]] std::string summary(Operation operation) const;

  std::array<std::uint64_t, 4> statuses{};
  double seconds = 0;
  std::vector<std::string> backends;

  std::set<Key> keys;  // of deposits
  std::uint64_t repeated_keys = 0;
  std::map<std::uint64_t, std::uint64_t> runs;  // of valid rounds: first, last
  bool too_many_runs = false;
};

}  // namespace pairslice::cli
