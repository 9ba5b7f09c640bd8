// pairslice rho walk.
#include <algorithm>

#include "host/formats/hex.hpp"
#include "host/rho/errands.hpp"
#include "tools/cli/rho/setting.hpp"
#include "tools/cli/stream.hpp"

namespace pairslice::cli::rho {
namespace {

class WalkProcessor final : public Processor {
 public:
  WalkProcessor(const host::rho::Challenge& challenge, const Options& options)
      : errands_(challenge, roster_of(options), {threads_of(options), interrupted(), warn}) {}

  [[nodiscard]] const host::Schema& schema() const override { return host::walk_schema(); }
  [[nodiscard]] host::ResultWriter writer(host::OutputFormat format, bool with_file) const override {
    return {schema(), format, with_file};
  }

  std::vector<std::string> run(RecordSource& source, ResultSink& sink) override {
    errands_.run(source, sink);
    return errands_.backends_used();
  }

 private:
  host::rho::Errands errands_;
};

}  // namespace

ExitCode run_walk(const Options& options) {
  RecordOptions records = options.records;
  if (options.challenge == "-" && (records.files.empty() || std::ranges::count(records.files, "-") != 0))
    throw UsageError("the challenge and the records cannot both come from standard input");
  const host::rho::Challenge challenge = challenge_of(options);
  records.command = "rho walk";
  records.challenge = host::to_hex(challenge.identity());
  records.settings.push_back(options.challenge);
  WalkProcessor processor(challenge, options);
  return stream_records(std::move(records), processor);
}

}  // namespace pairslice::cli::rho
