// Writes a job's results, and keeps count of them.
#pragma once

#include <chrono>
#include <functional>

#include "host/pipeline/ends.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/progress.hpp"

namespace pairslice::cli {

// How far a job has come.
struct Standing {
  std::uint64_t done = 0;  // the last record that has been dealt with
  Tally tally;
};

inline bool stops(const RecordOptions& options, const Tally& tally) {
  return options.fail_fast && tally.any_failed();
}

class Printer final : public host::Sink {
 public:
  using Print = std::function<void(std::string_view)>;

  // Goes on from `standing`, and keeps it true to what has been written.
  Printer(const RecordOptions& options, const host::ResultWriter& writer, Standing& standing, Print output,
          Progress& progress);

  Write format(std::vector<Result> results) override;

 private:
  using Clock = std::chrono::steady_clock;

  // The results of one batch that this run reports.
  struct Page {
    std::string text;
    Standing standing;            // what they add
    std::vector<Result> results;  // only if the job's summary needs them
  };

  bool write(Page& page);

  const RecordOptions& options_;
  Standing& standing_;
  const bool summarizes_ = standing_.tally.summary != nullptr;
  Print output_;
  Progress& progress_;
  host::ResultWriter writer_;
  std::string header_;
  Clock::time_point counted_to_ = Clock::now();
};

}  // namespace pairslice::cli
