// The course of a command that streams records: its inputs, its output, its checkpoint and its summary.
#pragma once

#include "tools/cli/commands.hpp"

namespace pairslice::cli {

// What makes results of the records.
class Processor {
 public:
  virtual ~Processor() = default;

  [[nodiscard]] virtual const host::Schema& schema() const = 0;
  [[nodiscard]] virtual host::ResultWriter writer(host::OutputFormat format, bool with_file) const = 0;
  // Whether a record is judged against the one before.
  [[nodiscard]] virtual bool links_records() const { return false; }
  // Called before the output is touched, and only if there is work to do.
  virtual void prepare() {}
  // Returns the back ends that it used.
  virtual std::vector<std::string> run(RecordSource& source, ResultSink& sink) = 0;
};

ExitCode stream_records(RecordOptions options, Processor& processor);

}  // namespace pairslice::cli
