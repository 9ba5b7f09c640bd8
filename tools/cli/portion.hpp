// Which of a job's records one run takes. Records count from 1, through all the files.
#pragma once

#include <cstdint>

namespace pairslice::cli {

// Records are dealt out in turn, so that no shard needs to know how many there are.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  [[nodiscard]] bool holds(std::uint64_t record) const { return (record - 1) % count == index - 1; }
  // How many of the first `records` it holds.
  [[nodiscard]] std::uint64_t share_of(std::uint64_t records) const {
    return (records + count - index) / count;
  }
};

struct Portion {
  Shard shard;
  std::uint64_t done = 0;  // earlier runs got this far
  // A shard's record is also judged against the one before it, which is not reported.
  bool looks_back = false;

  [[nodiscard]] bool reports(std::uint64_t record) const { return record > done && shard.holds(record); }
  [[nodiscard]] bool computes(std::uint64_t record) const {
    return reports(record) || (looks_back && shard.count > 1 && reports(record + 1));
  }
};

}  // namespace pairslice::cli
