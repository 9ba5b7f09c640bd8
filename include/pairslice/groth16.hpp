// What Operation::kGroth16 needs besides records: a verifying key.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pairslice/export.h"

namespace pairslice {

// All its points have been checked. Any number of engines may use one at once.
class Groth16Key;

// The command's flags of these names. A key in bytes needs the first two.
struct Groth16KeyOptions {
  std::string curve = {};
  std::string encoding = {};
  bool allow_forgeable_key = false;
  const std::atomic<bool>* interrupt = nullptr;  // once true, reading throws Interrupted
};

// The first takes what a key's file holds, and throws UsageError. The second throws IoError with the file's
// name.
PAIRSLICE_API std::shared_ptr<const Groth16Key> parse_groth16_key(std::string_view content,
                                                                  const Groth16KeyOptions& options = {});
PAIRSLICE_API std::shared_ptr<const Groth16Key> load_groth16_key(const std::string& path,
                                                                 const Groth16KeyOptions& options = {});

// What the key's user should be told: that it is forgeable, or does not bind an input.
PAIRSLICE_API std::vector<std::string> groth16_warnings(const Groth16Key& key);

struct Groth16Options {
  std::shared_ptr<const Groth16Key> key = nullptr;  // required; it gives a job its curve and encoding
  std::optional<std::string> public_inputs = {};    // a JSON list, for every record

  bool operator==(const Groth16Options&) const = default;
};

}  // namespace pairslice
