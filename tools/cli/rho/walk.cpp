// pairslice rho walk.
#include <algorithm>

#include "host/io/earlier_output.hpp"
#include "host/rho/fixed_walks.hpp"
#include "host/util/hex.hpp"
#include "tools/cli/rho/setting.hpp"
#include "tools/cli/stream.hpp"

namespace pairslice::cli::rho {
namespace {

class WalkProcessor final : public Processor {
 public:
  WalkProcessor(const host::rho::Challenge& challenge, const Options& options)
      : challenge_(challenge),
        walks_(challenge, roster_of(options), {threads_of(options), interrupted(), warn}) {
    schema_.reading = host::Reading(schema_, options.records.job_settings);
  }

  [[nodiscard]] const host::Schema& schema() const override { return schema_; }
  [[nodiscard]] host::Settings identity() const override {
    return {{"--challenge", host::to_hex(challenge_.identity())}};
  }
  [[nodiscard]] bool is_own_output(std::string_view head) const override {
    return host::is_output_of(schema(), head);
  }

  std::vector<std::string> run(host::Source& source, host::Sink& sink) override {
    walks_.run(source, sink);
    return walks_.backends_used();
  }

 private:
  const host::rho::Challenge& challenge_;
  host::rho::FixedWalks walks_;
  host::Schema schema_ = host::rho::walk_schema();
};

}  // namespace

ExitCode run_walk(const Options& options) {
  RecordOptions records = options.records;
  if (options.challenge == "-" && (records.files.empty() || std::ranges::count(records.files, "-") != 0))
    throw UsageError("the challenge and the records cannot both come from standard input");
  const host::rho::Challenge challenge = challenge_of(options);
  records.command = "rho walk";
  records.setting_files.push_back(options.challenge);
  WalkProcessor processor(challenge, options);
  return stream_records(std::move(records), processor);
}

}  // namespace pairslice::cli::rho
