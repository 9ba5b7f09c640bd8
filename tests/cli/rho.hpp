// Runs `pairslice rho` beside copies of the Koblitz vectors.
#pragma once

#include "tests/cli/child.hpp"

namespace pairslice::test {

inline constexpr const char* kPlanted41 = "{\"k\":\"19f97aba69\"}\n";

// $P41, $P83 and $E130 are --challenge options.
class CliRho : public Cli {
 protected:
  CliRho() { std::filesystem::copy(vector_path("koblitz/"), folder_); }

  [[nodiscard]] std::string rho_script(const std::string& text) const { return script(kChallenges + text); }
  [[nodiscard]] Outcome run(const std::string& text) const { return sh(kChallenges + text); }

  [[nodiscard]] std::vector<std::string> bitsliced_backends() const {
    return split_lines(sh("$PS devices | awk '/^(portable|avx)/ && !/unavailable/ { print $1 }'").out);
  }

 private:
  static constexpr const char* kChallenges =
      "P41='--challenge planted-41.json' P83='--challenge planted-83.json' E130='--challenge "
      "ecc2k-130.json'; ";
};

}  // namespace pairslice::test
