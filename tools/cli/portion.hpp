// Which of a job's records one run takes. Records count from 1, through all the files.
#pragma once

#include <cstdint>

namespace pairslice::cli {

// Records are dealt out in turn, so that no shard needs to know how many there are.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  [[nodiscard]] bool holds(std::uint64_t record) const { return (record - 1) % count == index - 1; }
};

struct Portion {
  Shard shard;
  std::uint64_t done = 0;  // earlier runs got this far
  // A chained beacon is judged against the valid one before it, so that one is checked too, and not reported.
  bool linked = false;
  std::uint64_t last_valid = 0;  // up to `done`

  [[nodiscard]] bool reports(std::uint64_t record) const { return record > done && shard.holds(record); }
  [[nodiscard]] bool computes(std::uint64_t record) const {
    return reports(record) || (linked && (record == last_valid || (record > done && reports(record + 1))));
  }
};

}  // namespace pairslice::cli
