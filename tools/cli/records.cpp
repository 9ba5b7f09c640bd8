// The commands that give records to the engine: pair, check, verify, deposits, drand, hash, sign, keygen and
// sample.
#include "host/jobs/beacons.hpp"
#include "pairslice/diagnostics.hpp"
#include "tools/cli/setting.hpp"
#include "tools/cli/stream.hpp"

namespace pairslice::cli {
namespace {

void warn_about_secrets(const std::string& curve) {
  for (const CurveInfo& info : list_curves()) {
    if (info.name != curve) continue;
    warn(info.warning.empty() ? "this makes test data; it is not constant-time, and not for real keys"
                              : info.warning);
  }
}

class EngineProcessor final : public Processor {
 public:
  explicit EngineProcessor(const RecordOptions& options)
      : options_(options), job_(options.job), schema_(host::schema_of(job_)), engine_(options.engine) {
    job_.interrupt = &interrupted();
    job_.numbered = !schema_.inputs.empty();
    engine_.validate(job_);
    if (!options.quiet && (job_.operation == Operation::kKeygen || job_.operation == Operation::kSign ||
                           job_.operation == Operation::kProvePossession))
      warn_about_secrets(job_.curve);
  }

  [[nodiscard]] const host::Schema& schema() const override { return schema_; }
  [[nodiscard]] host::ResultWriter writer(host::OutputFormat format, bool with_file) const override {
    return {job_.operation, format, with_file};
  }
  [[nodiscard]] bool links_records() const override {
    return job_.chain && host::beacon_scheme(*job_.chain).chained;
  }

  void prepare() override {
    if (!options_.keys.empty()) job_.keys = read_keys(engine_, job_, options_.keys, options_.quiet);
  }

  std::vector<std::string> run(RecordSource& source, ResultSink& sink) override {
    engine_.run(job_, source, sink);
    return engine_.backends_used();
  }

 private:
  const RecordOptions& options_;
  Job job_;
  const host::Schema& schema_;
  Engine engine_;
};

}  // namespace

ExitCode run_records(RecordOptions options) {
  options.job.curve = host::curve_name(options.job);
  if (options.job.curve.empty()) throw UsageError("--curve is required (see --help)");
  options.engine.warn = warn;
  EngineProcessor processor(options);
  return stream_records(options, processor);
}

}  // namespace pairslice::cli
