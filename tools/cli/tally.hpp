// What a command's summary says. A checkpoint holds all of it.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "host/pipeline/summary.hpp"
#include "host/pipeline/text_feed.hpp"

namespace pairslice::cli {

struct Tally {
  [[nodiscard]] std::uint64_t total() const;
  [[nodiscard]] bool any_failed() const;
  // For example "3 records: 2 valid, 1 invalid; 0.05 s, 60 records/s on avx2; 2 repeated keys".
  // `compares` says that records are judged against each other.
  [[nodiscard]] std::string describe(bool in_shard, bool compares) const;

  std::array<std::uint64_t, 4> statuses{};
  double seconds = 0;
  std::vector<std::string> backends;
  host::Unjudged unjudged;
  std::unique_ptr<host::Summary> summary;  // the job's own, or null
};

}  // namespace pairslice::cli
