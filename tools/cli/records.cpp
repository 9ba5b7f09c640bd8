// The commands that give records to the engine: pair, check, verify, deposits, drand, hash, sign, keygen and
// sample.
#include <cstdio>
#include <cstdlib>

#include "host/api/engine_state.hpp"
#include "host/api/key_file.hpp"
#include "host/jobs/table.hpp"
#include "pairslice/diagnostics.hpp"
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
      : options_(options), job_(options.job), engine_(options.engine) {
    job_.interrupt = &interrupted();
    engine_.validate(job_);
    open();
    if (!options.quiet && (task_->schema.has_secret() || task_->schema.gives_secret()))
      warn_about_secrets(job_.curve);
  }

  [[nodiscard]] const host::Schema& schema() const override { return task_->schema; }
  [[nodiscard]] bool is_own_output(std::string_view head) const override {
    return host::is_output_of(job_.operation, head);
  }
  [[nodiscard]] host::Settings identity() const override { return task_->identity(); }
  [[nodiscard]] std::unique_ptr<host::Summary> open_summary() const override { return task_->open_summary(); }
  [[nodiscard]] host::History* history() const override { return history_.get(); }

  void prepare() override {
    if (!options_.keys.empty() && !job_.keys) {
      const host::KeyFile keys = host::read_key_file(engine_, job_, options_.keys);
      if (!keys.warning.empty() && !options_.quiet) warn(keys.warning);
      job_.keys = keys.table;
      has_titled_keys_ = keys.titles != 0;
    }
    open();
  }
  [[nodiscard]] bool has_titled_keys() const override { return has_titled_keys_; }

  [[nodiscard]] bool has_woken_devices() const { return engine_.state().waker->has_woken(); }

  std::vector<std::string> run(host::Source& source, host::Sink& sink) override {
    engine_.state().run(*task_, source, sink, history_.get());
    return engine_.backends_used();
  }

 private:
  void open() {
    history_.reset();
    task_ = host::open_task(job_, options_.job_settings);
    history_ = task_->open_history([this](std::uint64_t record) { return options_.shard.holds(record); });
  }

  const RecordOptions& options_;
  Job job_;
  Engine engine_;
  std::unique_ptr<const host::Task> task_;
  std::unique_ptr<host::History> history_;
  bool has_titled_keys_ = false;
};

}  // namespace

ExitCode run_records(RecordOptions options) {
  options.job.curve = host::curve_name(options.job);
  if (options.job.curve.empty()) throw UsageError("--curve is required (see --help)");
  options.engine.warn = warn;
  EngineProcessor processor(options);
  const ExitCode code = stream_records(options, processor);
  // All is written. Waiting for a device to start, or taking it down in order, would only add time.
  if (processor.has_woken_devices() && !interrupted()) {
    static_cast<void>(std::fflush(nullptr));
    std::_Exit(code);
  }
  return code;
}

}  // namespace pairslice::cli
