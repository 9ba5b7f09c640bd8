#include "tools/cli/output.hpp"

#include <utility>

#include "pairslice/errors.hpp"
#include "tools/cli/process.hpp"

namespace pairslice::cli {
namespace {

host::OutputRules for_command(host::OutputRules rules) {
  rules.heed = [] {
    if (interrupted()) throw Interrupted();
  };
  return rules;
}

}  // namespace

Output::Output(const std::string& path, host::OutputRules rules)
    : OutputFile(path, for_command(std::move(rules))) {}

void print(std::string_view text) {
  Output output;
  output.write(text);
  output.close();
}

}  // namespace pairslice::cli
