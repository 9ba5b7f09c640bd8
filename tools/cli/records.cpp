// The commands that give records to the engine: those that read them, keygen and sample.
#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "host/api/engine_state.hpp"
#include "host/api/hints.hpp"
#include "host/api/option_values.hpp"
#include "host/jobs/beacon_chain/jobs.hpp"
#include "host/jobs/common/key_file.hpp"
#include "host/jobs/groth16/jobs.hpp"
#include "host/jobs/table.hpp"
#include "pairslice/diagnostics.hpp"
#include "tools/cli/output.hpp"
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

void settle_beacon_options(RecordOptions& options) {
  Job& job = options.job;
  if (!options.config.empty()) {
    options.setting_files.push_back(options.config);
    job.beacon.network = parse_beacon_config(host::read_description(options.config, "network", interrupted()),
                                             job.validators_root.value());
  }
  if (job.operation == Operation::kBeaconChain && !job.beacon.network)
    throw UsageError("--network or --config is required (see --help)");
  if (options.command == "sample" && job.operation != Operation::kSampleBeaconChain &&
      (job.beacon.network || !job.sample.kind.empty() || !options.context_output.empty()))
    throw UsageError("--kind, --network and --context-output are for sample beacon");
}

void settle_groth16_options(RecordOptions& options) {
  Job& job = options.job;
  if (job.operation != Operation::kSampleGroth16 && (job.sample.inputs != 0 || !options.key_output.empty()))
    throw UsageError("--inputs and --key-output are for sample groth16");
  if (job.operation != Operation::kGroth16) return;
  job.groth16.key =
      load_groth16_key(options.key, {job.curve, job.encoding, options.allow_forgeable_key, &interrupted()});
  options.setting_files.push_back(options.key);
  for (const std::string& warning : groth16_warnings(*job.groth16.key)) {
    if (!options.quiet) warn(warning);
  }
  if (options.public_inputs.empty()) return;
  job.groth16.public_inputs = host::read_public_inputs(options.public_inputs, interrupted());
  options.setting_files.push_back(options.public_inputs);
}

void settle_kzg_options(RecordOptions& options) {
  Job& job = options.job;
  if (!options.form.empty() && job.operation != Operation::kSampleKzg)
    throw UsageError("--form is for sample kzg");
  if (!options.form.empty()) job.sample.kind = options.form;
  if (options.setup.empty()) return;
  job.kzg.setup = load_kzg_setup(options.setup, job.kzg.recompute, &interrupted());
  options.setting_files.push_back(options.setup);
}

class EngineProcessor final : public Processor {
 public:
  explicit EngineProcessor(const RecordOptions& options)
      : options_(options), job_(options.job), engine_(options.engine) {
    job_.interrupt = &interrupted();
    engine_.validate(job_);
    open();
    if (!options.keys.empty() && job_.curve != host::kBlsCurve)
      throw UsageError(fmt::format("--keys is for {}, not {}", host::kBlsCurve, job_.curve));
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
    if (!options_.context_output.empty()) write_context();
    if (!options_.key_output.empty())
      write_beside(options_.key_output, host::sample_groth16_key(job_), host::kSampleKeyStart.size());
    if (job_.operation == Operation::kBeaconChain) {
      job_.beacon.context =
          load_beacon_context({options_.keys, options_.committees, options_.sync_committees}, &interrupted());
    } else if (!options_.keys.empty() && !job_.keys) {
      const auto table = std::make_shared<KeyTable>(task_->group_of(host::FieldType::kPublicKey));
      has_titled_keys_ = host::read_key_files(options_.keys, *table, table->index, interrupted());
      job_.keys = table;
    }
    open();
  }
  [[nodiscard]] bool has_titled_keys() const override { return has_titled_keys_; }

  [[nodiscard]] std::string hint() override {
    return host::find_hint(*task_, options_.engine.cache_directory);
  }

  [[nodiscard]] bool has_woken_devices() const { return engine_.state().has_woken(); }

  std::vector<std::string> run(host::Source& source, host::Sink& sink) override {
    return engine_.state().run(*task_, source, sink, history_.get());
  }

 private:
  // Each of the files starts alike whatever the options, which is how an earlier one is known.
  void write_context() {
    constexpr std::size_t kSameStart = 36;
    std::error_code error;
    std::filesystem::create_directories(options_.context_output, error);
    if (error) throw IoError(fmt::format("{}: {}", options_.context_output, error.message()));
    const auto run = [this](const Job& job, std::vector<Record> records) {
      return engine_.run(job, std::move(records));
    };
    for (const auto& [name, text] : host::sample_beacon_context(job_, run))
      write_beside(options_.context_output + "/" + name, text, kSameStart);
  }

  // It replaces a file that has the same first `start` bytes.
  void write_beside(const std::string& path, const std::string& text, std::size_t start) const {
    const auto is_earlier = [&](std::string_view head) { return head.starts_with(text.substr(0, start)); };
    Output output(path, {.is_earlier = is_earlier, .force = options_.force, .warn = warn});
    output.write(text);
    output.close();
  }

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
  settle_beacon_options(options);
  settle_groth16_options(options);
  settle_kzg_options(options);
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
