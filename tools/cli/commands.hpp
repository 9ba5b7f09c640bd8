// The commands. Each returns an exit code, or throws one of pairslice/errors.hpp.
#pragma once

#include <string>
#include <vector>

#include "host/io/reader.hpp"
#include "host/io/writer.hpp"
#include "host/pipeline/task.hpp"
#include "pairslice/engine.hpp"
#include "tools/cli/portion.hpp"
#include "tools/cli/process.hpp"

namespace pairslice::cli {

inline constexpr int kReportSchema = 1;

struct RecordOptions {
  std::string command;
  Job job;
  host::Settings job_settings;  // the options that Job has no member for
  EngineOptions engine;
  std::vector<std::string> files;
  std::uint64_t count = 1;  // for the operations that read nothing
  host::InputFormat input_format = host::InputFormat::kAuto;
  host::OutputFormat output_format = host::OutputFormat::kJsonLines;
  std::string output;
  std::vector<std::string> keys, committees, sync_committees;  // the files of tables
  std::string config;                                          // of a beacon chain
  std::string context_output;                  // the folder for what `sample beacon` needs beside its records
  std::string key, public_inputs, key_output;  // the files of groth16 and its samples
  std::string setup, form;                     // of kzg, and of its samples
  std::vector<std::string> setting_files;      // files besides the records that the output must not replace
  Shard shard;
  bool allow_forgeable_key = false;
  bool force = false;
  bool failures_only = false;
  bool fail_fast = false;
  bool quiet = false;
  bool resume = false;

  [[nodiscard]] std::map<std::string, std::vector<std::string>> tables() const {
    return {{"--keys", keys}, {"--committees", committees}, {"--sync-committees", sync_committees}};
  }

  [[nodiscard]] std::vector<std::string> inputs() const {
    std::vector<std::string> all = files;
    all.insert(all.end(), setting_files.begin(), setting_files.end());
    for (const auto& [option, paths] : tables()) all.insert(all.end(), paths.begin(), paths.end());
    return all;
  }
};

// Empty members mean all that this machine can run.
struct Selection {
  std::string curve;
  std::vector<std::string> backends;
  std::vector<std::string> devices;
  std::string cache_directory;
};

struct BenchOptions {
  Selection selection;
  unsigned threads = 0;  // 0: one, and for the batches also all cores
  std::vector<std::size_t> batches;
  unsigned seconds = 45;
  bool json = false;
  std::string report;
  bool force = false;
  std::string from;
  std::vector<std::string> compare;
};

ExitCode run_records(RecordOptions options);
ExitCode run_devices(bool json);
ExitCode run_selftest(const Selection& selection);
ExitCode run_bench(const BenchOptions& options);

}  // namespace pairslice::cli
