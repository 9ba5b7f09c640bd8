// Exit codes, signals and messages.
#pragma once

#include <atomic>
#include <string>
#include <string_view>

namespace pairslice::cli {

// The highest that applies wins.
enum ExitCode : int {
  kExitSuccess = 0,
  kExitFailedRecords = 1,
  kExitUsageOrIo = 2,
  kExitBackend = 3,
  kExitInterrupted = 130,
};

// Makes Ctrl-C set interrupted(), and end the process if it has not ended by itself within a second. Turns a
// closed pipe or a file size limit into a failed write.
void prepare_process();
const std::atomic<bool>& interrupted();

// Prints a line on standard error.
void report(std::string_view message);
void warn(const std::string& message);

}  // namespace pairslice::cli
