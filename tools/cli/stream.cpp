#include "tools/cli/stream.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "tools/cli/printer.hpp"
#include "tools/cli/resume/resumable.hpp"

namespace pairslice::cli {
namespace {

class Stream {
 public:
  Stream(RecordOptions options, Processor& processor)
      : options_(std::move(options)), processor_(processor), reads_(!processor.schema().inputs.empty()) {
    if (reads_ && options_.files.empty()) options_.files = {"-"};
    if (options_.keys == "-" && std::ranges::count(options_.files, "-") != 0)
      throw UsageError("the keys and the records cannot both come from standard input");
  }

  ExitCode run_whole() {
    processor_.prepare();
    Output output(options_.output, options_.inputs(), options_.job.operation == Operation::kKeygen);
    Standing standing;
    const bool read_all = stream(standing, output);
    output.close();
    const ExitCode code = conclude(standing.tally, read_all, "");
    return read_all ? code : kExitUsageOrIo;
  }

  ExitCode run_resumable() {
    ResumableOutput output(options_, processor_.schema());
    const Tally& tally = output.standing().tally;
    const std::string note = output.finished()    ? "; finished earlier"
                             : tally.total() != 0 ? fmt::format("; resumed after {}", tally.total())
                                                  : "";
    if (!output.finished() && !stops(options_, tally)) {
      processor_.prepare();
      output.begin();
      try {
        stream(output.standing(), output);
      } catch (const Interrupted&) {
        output.save();
        throw;
      }
    }
    output.close();
    return conclude(tally, true, note);
  }

 private:
  [[nodiscard]] std::unique_ptr<CommandSource> open_source(const Standing& standing) const {
    if (!reads_) return std::make_unique<CountSource>(options_.count);
    return std::make_unique<FilesSource>(
        options_, processor_.schema(),
        Portion{options_.shard, standing.done, processor_.links_records(), standing.last_valid});
  }

  // Returns whether every input could be read.
  bool stream(Standing& standing, Output& output) {
    const std::unique_ptr<CommandSource> source = open_source(standing);
    Progress progress(*source, !options_.quiet && isatty(STDERR_FILENO) != 0 &&
                                   (!output.is_terminal() || options_.failures_only));
    Printer printer(options_, processor_.writer(options_.output_format, options_.files.size() > 1), standing,
                    output, progress);
    const std::vector<std::string> used = processor_.run(*source, printer);
    if (!source->failed()) printer.write({});  // an empty shard has its header too
    for (const std::string& backend : used) {
      if (std::ranges::count(standing.tally.backends, backend) == 0)
        standing.tally.backends.push_back(backend);
    }
    return !source->failed();
  }

  [[nodiscard]] ExitCode conclude(const Tally& tally, bool read_all, const std::string& note) const {
    if (!options_.quiet && tally.total() != 0) {
      report(tally.summary(options_.job.operation) +
             (stops(options_, tally) ? "; stopped at the first failure" : "") + note);
    } else if (!options_.quiet && read_all) {
      report("0 records: this shard is empty");
    }
    return reads_ && tally.any_failed() ? kExitFailedRecords : kExitSuccess;
  }

  RecordOptions options_;
  Processor& processor_;
  bool reads_;
};

}  // namespace

ExitCode stream_records(RecordOptions options, Processor& processor) {
  const bool resume = options.resume;
  Stream stream(std::move(options), processor);
  return resume ? stream.run_resumable() : stream.run_whole();
}

}  // namespace pairslice::cli
