// The checkpoint of a resumable run, as text. docs/large-jobs.md has the format.
#pragma once

#include <string>
#include <string_view>

#include "tools/cli/printer.hpp"
#include "tools/cli/resume/identity.hpp"

namespace pairslice::cli {

struct Checkpoint {
  Identity identity;
  Standing standing;
  std::uint64_t output_size = 0;
  std::string output_sha256;
  bool finished = false;
};

std::string encode(const Checkpoint& checkpoint);
// Throws IoError, with words that follow the file's name.
Checkpoint decode_checkpoint(std::string_view text);

}  // namespace pairslice::cli
