// The commands that stream records: pair, check, verify, deposits, drand, hash, sign, keygen and sample.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "pairslice/diagnostics.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/printer.hpp"
#include "tools/cli/resume/resumable.hpp"
#include "tools/cli/setting.hpp"

namespace pairslice::cli {
namespace {

void warn_about_secrets(const std::string& curve) {
  for (const CurveInfo& info : list_curves()) {
    if (info.name != curve) continue;
    report("warning: " + (info.warning.empty()
                              ? "this makes test data; it is not constant-time, and not for real keys"
                              : info.warning));
  }
}

EngineOptions with_warnings(EngineOptions settings) {
  settings.warn = [](const std::string& message) { report("warning: " + message); };
  return settings;
}

class RecordCommand {
 public:
  explicit RecordCommand(RecordOptions options)
      : options_(std::move(options)),
        job_(options_.job),
        schema_(host::schema_of(job_.operation, job_.curve == host::kBlsCurve)),
        reads_(!schema_.inputs.empty()),
        engine_(with_warnings(options_.engine)) {
    job_.interrupt = &interrupted();
    job_.numbered = reads_;
    engine_.validate(job_);
    if (!options_.quiet && (job_.operation == Operation::kKeygen || job_.operation == Operation::kSign ||
                            job_.operation == Operation::kProvePossession))
      warn_about_secrets(job_.curve);
    if (reads_ && options_.files.empty()) options_.files = {"-"};
    if (options_.keys == "-" && std::ranges::count(options_.files, "-") != 0)
      throw UsageError("the keys and the records cannot both come from standard input");
  }

  ExitCode run_whole() {
    load_keys();
    Output output(options_.output, options_.inputs(), job_.operation == Operation::kKeygen);
    Standing standing;
    const bool read_all = stream(standing, output);
    output.close();
    const ExitCode code = conclude(standing.tally, read_all, "");
    return read_all ? code : kExitUsageOrIo;
  }

  ExitCode run_resumable() {
    ResumableOutput output(options_, schema_);
    const Tally& tally = output.standing().tally;
    const std::string note = output.finished()    ? "; finished earlier"
                             : tally.total() != 0 ? fmt::format("; resumed after {}", tally.total())
                                                  : "";
    if (!output.finished() && !stops(options_, tally)) {
      load_keys();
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
  void load_keys() {
    if (!options_.keys.empty()) job_.keys = read_keys(engine_, job_, options_.keys, options_.quiet);
  }

  [[nodiscard]] std::unique_ptr<CommandSource> open_source(const Standing& standing) const {
    if (!reads_) return std::make_unique<CountSource>(options_.count);
    const bool linked = job_.chain && job_.chain->scheme == Chain().scheme;
    return std::make_unique<FilesSource>(options_, schema_,
                                         Portion{options_.shard, standing.done, linked, standing.last_valid});
  }

  // Returns whether every input could be read.
  bool stream(Standing& standing, Output& output) {
    const std::unique_ptr<CommandSource> source = open_source(standing);
    Progress progress(*source, !options_.quiet && isatty(STDERR_FILENO) != 0 &&
                                   (!output.is_terminal() || options_.failures_only));
    Printer printer(options_, standing, output, progress);
    engine_.run(job_, *source, printer);
    if (!source->failed()) printer.write({});  // an empty shard has its header too
    for (const std::string& backend : engine_.backends_used()) {
      if (std::ranges::count(standing.tally.backends, backend) == 0)
        standing.tally.backends.push_back(backend);
    }
    return !source->failed();
  }

  [[nodiscard]] ExitCode conclude(const Tally& tally, bool read_all, const std::string& note) const {
    if (!options_.quiet && tally.total() != 0) {
      report(tally.summary(job_.operation) +
             (stops(options_, tally) ? "; stopped at the first failure" : "") + note);
    } else if (!options_.quiet && read_all) {
      report("0 records: this shard is empty");
    }
    return reads_ && tally.any_failed() ? kExitFailedRecords : kExitSuccess;
  }

  RecordOptions options_;
  Job& job_;
  const host::Schema& schema_;
  bool reads_;
  Engine engine_;
};

}  // namespace

ExitCode run_records(RecordOptions options) {
  options.job.curve = host::curve_name(options.job);
  if (options.job.curve.empty()) throw UsageError("--curve is required (see --help)");
  const bool resume = options.resume;
  RecordCommand command(std::move(options));
  return resume ? command.run_resumable() : command.run_whole();
}

}  // namespace pairslice::cli
