#include "tools/cli/stream.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "tools/cli/printer.hpp"
#include "tools/cli/resume/recall.hpp"

namespace pairslice::cli {
namespace {

class Stream {
 public:
  Stream(RecordOptions options, Processor& processor)
      : options_(std::move(options)), processor_(processor), reads_(!processor.schema().inputs.empty()) {
    if (reads_ && options_.files.empty()) options_.files = {"-"};
    auto readers = std::min<std::ptrdiff_t>(std::ranges::count(options_.files, "-"), 1);
    for (const auto& [option, paths] : options_.tables()) readers += std::ranges::count(paths, "-");
    if (readers > 1) throw UsageError("the keys and the records cannot both come from standard input");
  }

  ExitCode run_whole() {
    const InputWatch watch(options_.inputs());
    processor_.prepare();
    Output output(options_.output, output_rules());
    Standing standing{.tally = {.summary = processor_.open_summary()}};
    const bool read_all = stream(
        standing, [&](std::string_view text) { output.write(text); }, output.is_terminal());
    output.close();
    if (read_all) watch.require_intact();
    const ExitCode code = conclude(standing.tally, read_all, "");
    return read_all ? code : kExitUsageOrIo;
  }

  ExitCode run_resumable() {
    ResumableOutput output(options_, processor_, output_rules());
    const Tally& tally = output.standing().tally;
    const auto has_work = [&] { return !output.finished() && !stops(options_, tally); };
    if (has_work() || output.is_from_version_1()) {
      processor_.prepare();
      if (!recall(options_, processor_, output)) {
        if (!options_.quiet)
          warn("the earlier release may have missed or misjudged a record of this job, so it starts over");
        output.start_over();
        processor_.prepare();
      }
    }
    const std::string note = output.finished()    ? "; finished earlier"
                             : tally.total() != 0 ? fmt::format("; resumed after {}", tally.total())
                                                  : "";
    if (has_work()) {
      output.begin();
      try {
        stream(
            output.standing(), [&](std::string_view text) { output.write(text); }, false);
      } catch (const Interrupted&) {
        output.save();
        throw;
      }
    }
    output.close();
    return conclude(tally, true, note);
  }

 private:
  [[nodiscard]] host::OutputRules output_rules() const {
    return {.inputs = options_.inputs(),
            .is_earlier = [this](std::string_view head) { return processor_.is_own_output(head); },
            .force = options_.force,
            .secret = processor_.schema().gives_secret(),
            .warn = warn};
  }

  [[nodiscard]] std::unique_ptr<CommandSource> open_source(const Standing& standing) const {
    if (!reads_) return std::make_unique<CountSource>(options_.count);
    const bool looks_back = processor_.history() != nullptr && processor_.history()->looks_back();
    return std::make_unique<FilesSource>(options_, processor_.schema(),
                                         Portion{options_.shard, standing.done, looks_back});
  }

  // Returns whether every input could be read.
  bool stream(Standing& standing, const Printer::Print& output, bool to_terminal) {
    const std::unique_ptr<CommandSource> source = open_source(standing);
    Progress progress(
        *source, !options_.quiet && isatty(STDERR_FILENO) != 0 && (!to_terminal || options_.failures_only));
    Printer printer(options_, {processor_.schema(), options_.output_format, options_.files.size() > 1},
                    standing, output, progress);
    const std::vector<std::string> used = processor_.run(*source, printer);
    // A job that stops early has read ahead by an amount that varies.
    standing.tally.unjudged = stops(options_, standing.tally) ? host::Unjudged() : source->unjudged();
    if (!source->failed()) printer.format({})();  // An empty shard has its header too.
    for (const std::string& backend : used) {
      if (std::ranges::count(standing.tally.backends, backend) == 0)
        standing.tally.backends.push_back(backend);
    }
    return !source->failed();
  }

  [[nodiscard]] ExitCode conclude(const Tally& tally, bool read_all, const std::string& note) const {
    if (!options_.quiet && tally.total() != 0) {
      report(tally.describe(options_.shard.count > 1, processor_.history() != nullptr) + processor_.hint() +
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
