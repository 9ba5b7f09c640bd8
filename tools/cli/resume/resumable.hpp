// An output that survives the end of its process: FILE.partial grows, FILE.checkpoint says how much of it
// counts, and FILE appears when the job is done.
#pragma once

#include <chrono>
#include <optional>

#include "host/util/crypto.hpp"
#include "tools/cli/input_watch.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/resume/checkpoint.hpp"

namespace pairslice::cli {

class ResumableOutput {
 public:
  // Takes up what an earlier run left. If that was another job, it throws and changes nothing.
  ResumableOutput(const RecordOptions& options, const Processor& processor, host::OutputRules rules);

  Standing& standing() { return checkpoint_.standing; }
  [[nodiscard]] bool finished() const { return checkpoint_.finished; }
  [[nodiscard]] bool is_from_version_1() const { return checkpoint_.version == 1; }
  // The file that has the earlier run's results.
  [[nodiscard]] const std::string& earlier_file() const { return file_ ? partial_ : final_; }

  // Gives up the earlier run's results.
  void start_over();
  // Comes before the first write. Only now does a new job touch any file.
  void begin();

  // standing() must already count the text. Saves a checkpoint when one is due.
  void write(std::string_view text);
  // Saves one now, unless a write has failed.
  void save();
  // Finishes the job.
  void close();

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] IoError refusal(std::string_view cause) const;
  [[nodiscard]] std::optional<Checkpoint> load() const;
  void take_up();
  void remove_checkpoint() const;

  const Processor& processor_;
  std::string final_;
  std::string partial_;
  std::string saved_;
  std::string saving_;
  host::OutputRules rules_;
  InputWatch watch_;
  std::optional<Output> file_;  // FILE.partial
  Checkpoint checkpoint_;
  host::Sha256 written_;
  bool fresh_ = false;
  bool consistent_ = true;
  Clock::time_point due_;
};

}  // namespace pairslice::cli
