// Writes a job's results, and keeps count of them.
#pragma once

#include <chrono>

#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/progress.hpp"

namespace pairslice::cli {

// How far a job has come.
struct Standing {
  std::uint64_t done = 0;        // the last record that has been dealt with
  std::uint64_t last_valid = 0;  // of those
  Tally tally;
};

inline bool stops(const RecordOptions& options, const Tally& tally) {
  return options.fail_fast && tally.any_failed();
}

class Printer final : public ResultSink {
 public:
  // Goes on from `standing`, and keeps it true to what has been written.
  Printer(const RecordOptions& options, const host::ResultWriter& writer, Standing& standing, Output& output,
          Progress& progress);

  bool write(std::span<Result> results) override;

 private:
  using Clock = std::chrono::steady_clock;

  const RecordOptions& options_;
  Standing& standing_;
  Output& output_;
  Progress& progress_;
  host::ResultWriter writer_;
  std::string header_;
  Clock::time_point counted_to_ = Clock::now();
};

}  // namespace pairslice::cli
