// The commands of `pairslice rho`.
#pragma once

#include "tools/cli/commands.hpp"

namespace pairslice::cli::rho {

struct Options {
  std::string challenge;  // a file
  RecordOptions records;  // of `walk`; the others take its engine and `quiet`
  std::string store;
  std::vector<std::string> sources;  // of `merge`
  std::optional<std::string> seed;
  std::optional<double> seconds;
  std::vector<std::string> backends;  // of `bench`
  bool json = false;
};

ExitCode run_solve(const Options& options);
ExitCode run_merge(const Options& options);
ExitCode run_walk(const Options& options);
ExitCode run_bench(const Options& options);

}  // namespace pairslice::cli::rho
