// The commands that stream records: pair, check, verify, deposits, drand, hash, sign, keygen and sample.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "pairslice/diagnostics.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/setting.hpp"
#include "tools/cli/sources.hpp"
#include "tools/cli/tally.hpp"

namespace pairslice::cli {
namespace {

class PrintingSink final : public ResultSink {
 public:
  PrintingSink(const RecordOptions& options, Output& output, Progress& progress)
      : options_(options),
        output_(output),
        progress_(progress),
        writer_(options.job.operation, options.output_format, options.files.size() > 1),
        header_(writer_.header()),
        tally_(options.job.operation) {}

  bool write(std::span<Result> results) override {
    std::string text = std::exchange(header_, {});
    for (const Result& result : results) {
      progress_.count(result.status);
      tally_.count(result);
      any_failed_ = any_failed_ || result.failed();
      if (result.failed() || !options_.failures_only) writer_.append(text, result);
      if (stopped()) break;
    }
    output_.write(text);
    progress_.draw();
    return !stopped();
  }

  [[nodiscard]] const Tally& tally() const { return tally_; }
  [[nodiscard]] bool any_failed() const { return any_failed_; }
  [[nodiscard]] bool stopped() const { return any_failed_ && options_.fail_fast; }

 private:
  const RecordOptions& options_;
  Output& output_;
  Progress& progress_;
  host::ResultWriter writer_;
  std::string header_;
  Tally tally_;
  bool any_failed_ = false;
};

void warn_about_secrets(const std::string& curve) {
  for (const CurveInfo& info : list_curves()) {
    if (info.name != curve) continue;
    report("warning: " + (info.warning.empty()
                              ? "this makes test data; it is not constant-time, and not for real keys"
                              : info.warning));
  }
}

}  // namespace

ExitCode run_records(const RecordOptions& options) {
  Job job = options.job;
  job.interrupt = &interrupted();
  job.curve = host::curve_name(job);
  if (job.curve.empty()) throw UsageError("--curve is required (see --help)");
  EngineOptions settings = options.engine;
  settings.warn = [](const std::string& message) { report("warning: " + message); };
  Engine engine(settings);
  engine.validate(job);
  if (!options.quiet && (job.operation == Operation::kKeygen || job.operation == Operation::kSign ||
                         job.operation == Operation::kProvePossession))
    warn_about_secrets(job.curve);

  const host::Schema& schema = host::schema_of(job.operation, job.curve == host::kBlsCurve);
  const bool reads = !schema.inputs.empty();
  const std::vector<std::string> files =
      reads && options.files.empty() ? std::vector<std::string>{"-"} : options.files;
  std::unique_ptr<CommandSource> source;
  if (reads) {
    source = std::make_unique<FilesSource>(files, schema, options.input_format);
  } else {
    source = std::make_unique<CountSource>(options.count);
  }

  std::vector<std::string> inputs = files;
  inputs.insert(inputs.end(), options.settings.begin(), options.settings.end());
  if (!options.keys.empty()) {
    if (options.keys == "-" && std::ranges::count(files, "-") != 0)
      throw UsageError("the keys and the records cannot both come from standard input");
    job.keys = read_keys(engine, job, options.keys, options.quiet);
  }

  Output output(options.output, inputs, job.operation == Operation::kKeygen);
  Progress progress(*source, !options.quiet && isatty(STDERR_FILENO) != 0 &&
                                 (!output.is_terminal() || options.failures_only));
  PrintingSink sink(options, output, progress);
  engine.run(job, *source, sink);
  output.close();

  if (!options.quiet && progress.total() != 0) {
    const std::vector<std::string> used = engine.backends_used();
    report(fmt::format("{}{}{}{}{}", progress.summary(), used.empty() ? "" : " on ", fmt::join(used, "+"),
                       sink.tally().summary(), sink.stopped() ? "; stopped at the first failure" : ""));
  }
  if (source->failed()) return kExitUsageOrIo;
  return reads && sink.any_failed() ? kExitFailedRecords : kExitSuccess;
}

}  // namespace pairslice::cli
