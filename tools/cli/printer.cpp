#include "tools/cli/printer.hpp"

#include <utility>

namespace pairslice::cli {

Printer::Printer(const RecordOptions& options, const host::ResultWriter& writer, Standing& standing,
                 Output& output, Progress& progress)
    : options_(options),
      standing_(standing),
      output_(output),
      progress_(progress),
      writer_(writer),
      header_(standing.done == 0 ? writer_.header() : "") {}

bool Printer::write(std::span<Result> results) {
  std::string text = std::exchange(header_, {});
  for (const Result& result : results) {
    const std::uint64_t record = result.origin.record;
    if (record <= standing_.done) continue;
    standing_.done = record;
    if (result.status == Status::kValid) standing_.last_valid = record;
    if (!options_.shard.holds(record)) continue;
    standing_.tally.count(options_.job.operation, result);
    if (result.failed() || !options_.failures_only) writer_.append(text, result);
    if (stops(options_, standing_.tally)) break;
  }
  output_.write(text);
  const Clock::time_point before = std::exchange(counted_to_, Clock::now());
  standing_.tally.seconds += std::chrono::duration<double>(counted_to_ - before).count();
  progress_.draw(standing_.tally);
  return !stops(options_, standing_.tally);
}

}  // namespace pairslice::cli
