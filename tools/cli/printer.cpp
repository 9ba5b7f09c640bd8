#include "tools/cli/printer.hpp"

#include <utility>

namespace pairslice::cli {

Printer::Printer(const RecordOptions& options, const host::ResultWriter& writer, Standing& standing,
                 Print output, Progress& progress)
    : options_(options),
      standing_(standing),
      output_(std::move(output)),
      progress_(progress),
      writer_(writer),
      header_(standing.done == 0 ? writer_.header() : "") {}

host::Sink::Write Printer::format(std::vector<Result> results) {
  const auto page = std::make_shared<Page>();
  for (Result& result : results) {
    if (!options_.shard.holds(result.origin.record)) continue;
    page->standing.done = result.origin.record;
    ++page->standing.tally.statuses.at(static_cast<std::size_t>(result.status));
    if (result.failed() || !options_.failures_only) writer_.append(page->text, result);
    if (summarizes_) page->results.push_back(std::move(result));
    if (stops(options_, page->standing.tally)) break;
  }
  return [this, page] { return write(*page); };
}

bool Printer::write(Page& page) {
  Tally& tally = standing_.tally;
  standing_.done = std::max(standing_.done, page.standing.done);
  for (std::size_t i = 0; i < tally.statuses.size(); ++i)
    tally.statuses[i] += page.standing.tally.statuses[i];
  for (const Result& result : page.results) tally.summary->count(result);
  if (!header_.empty()) page.text.insert(0, std::exchange(header_, {}));
  output_(page.text);
  const Clock::time_point before = std::exchange(counted_to_, Clock::now());
  tally.seconds += std::chrono::duration<double>(counted_to_ - before).count();
  progress_.draw(tally);
  return !stops(options_, tally);
}

}  // namespace pairslice::cli
