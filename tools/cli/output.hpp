// Standard output or a file, for a command that can be interrupted.
#pragma once

#include "host/util/output_file.hpp"

namespace pairslice::cli {

class Output : public host::OutputFile {
 public:
  explicit Output(const std::string& path = "", host::OutputRules rules = {});
};

// All of a command's standard output at once.
void print(std::string_view text);

}  // namespace pairslice::cli
