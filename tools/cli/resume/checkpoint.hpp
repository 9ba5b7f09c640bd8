// The checkpoint of a resumable run, as text. docs/large-jobs.md has the format.
#pragma once

#include <string>
#include <string_view>

#include "tools/cli/printer.hpp"
#include "tools/cli/resume/identity.hpp"

namespace pairslice::cli {

inline constexpr std::string_view kCheckpointMagic = "pairslice-checkpoint";
inline constexpr std::uint64_t kCheckpointVersion = 2;

struct Checkpoint {
  std::uint64_t version = kCheckpointVersion;  // that it was read in; encode() writes the latest
  Identity identity;
  Standing standing;
  std::uint64_t output_size = 0;
  std::string output_sha256;
  bool finished = false;
  std::string summary_lines;  // as read, until load_summary() gives them to the job's summary
};

std::string encode(const Checkpoint& checkpoint);
// Both throw IoError, with words that follow the file's name. The second is for a checkpoint that has proved
// to be of the job that `summary` belongs to.
Checkpoint decode_checkpoint(std::string_view text);
void load_summary(Checkpoint& checkpoint, std::unique_ptr<host::Summary> summary);

}  // namespace pairslice::cli
