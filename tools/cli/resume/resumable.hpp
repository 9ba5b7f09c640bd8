// An output that survives the end of its process: FILE.partial grows, FILE.checkpoint says how much of it
// counts, and FILE appears when the job is done.
#pragma once

#include <chrono>
#include <memory>

#include "host/crypto.hpp"
#include "tools/cli/resume/checkpoint.hpp"

namespace pairslice::cli {

class ResumableOutput final : public Output {
 public:
  // Takes up what an earlier run left. If that was another job, it throws and changes nothing.
  ResumableOutput(const RecordOptions& options, const host::Schema& schema);

  // Comes before the first write. Only now does a new job touch any file.
  void begin();

  Standing& standing() { return checkpoint_.standing; }
  [[nodiscard]] bool finished() const { return checkpoint_.finished; }

  // standing() must already count the text. Saves a checkpoint when one is due.
  void write(std::string_view text) override;
  // Saves one now, unless a write has failed.
  void save();
  // Finishes the job.
  void close() override;

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] IoError refusal(std::string_view cause) const;
  [[nodiscard]] std::optional<Checkpoint> load() const;
  void take_up(const std::string& path);

  std::string final_;
  std::string partial_;
  std::string saved_;
  std::string saving_;
  InputWatch watch_;
  Checkpoint checkpoint_;
  host::Sha256 written_;
  bool fresh_ = false;
  bool renamed_ = false;
  bool consistent_ = true;
  Clock::time_point due_;
};

}  // namespace pairslice::cli
