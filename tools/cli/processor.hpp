// What makes results of a command's records: the engine with a job, or rho's walkers.
#pragma once

#include "host/pipeline/ends.hpp"
#include "host/pipeline/task.hpp"

namespace pairslice::cli {

class Processor {
 public:
  virtual ~Processor() = default;

  [[nodiscard]] virtual const host::Schema& schema() const = 0;
  // Whether a file that starts so holds its results.
  [[nodiscard]] virtual bool is_own_output(std::string_view head) const = 0;
  // These two are as in host::Task.
  [[nodiscard]] virtual host::Settings identity() const = 0;
  [[nodiscard]] virtual std::unique_ptr<host::Summary> open_summary() const { return nullptr; }
  // What run() judges each record against, or null.
  [[nodiscard]] virtual host::History* history() const { return nullptr; }

  // Called before the output is touched, and only if there is work to do. It starts a new history, and
  // references to the schema end here.
  virtual void prepare() {}
  // Whether text stood above the first key of the table that prepare() has read.
  [[nodiscard]] virtual bool has_titled_keys() const { return false; }

  // A clause for the summary about the first failures of run(), or nothing.
  [[nodiscard]] virtual std::string hint() { return {}; }

  // Returns the back ends that it used.
  virtual std::vector<std::string> run(host::Source& source, host::Sink& sink) = 0;
};

}  // namespace pairslice::cli
