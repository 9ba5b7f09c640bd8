// What the summary says of deposits and beacons, beyond their verdicts.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>

#include "pairslice/records.hpp"

namespace pairslice::cli {

class Tally {
 public:
  explicit Tally(Operation operation) : operation_(operation) {}

  void count(const Result& result);
  // For example "; 2 repeated keys". Empty for other operations.
  [[nodiscard]] std::string summary() const;

 private:
  void count_round(std::uint64_t round);

  Operation operation_;
  std::set<std::array<std::uint8_t, 48>> keys_;
  std::uint64_t repeated_ = 0;
  std::map<std::uint64_t, std::uint64_t> runs_;  // of valid rounds: first, last
  bool too_many_runs_ = false;
};

}  // namespace pairslice::cli
