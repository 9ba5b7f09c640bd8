// What decides a job's output. A run may go on only where an earlier one agrees in all of it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/commands.hpp"
#include "tools/cli/processor.hpp"

namespace pairslice::cli {

struct InputDigest {
  std::uint64_t size = 0;  // after decompression, as is the hash
  std::string sha256;
  std::string name;  // as a JSON string
};

struct Identity {
  std::map<std::string, std::string> options;  // those that were given, each value as a JSON string
  std::vector<InputDigest> inputs;
};

// Reads every input to its end. Throws if one is no regular file, cannot be read, or holds no record.
Identity identify(const RecordOptions& options, const Processor& processor);

// The first difference, in words.
std::optional<std::string> difference(const Identity& before, const Identity& now);

}  // namespace pairslice::cli
