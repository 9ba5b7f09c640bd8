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

// Makes SIGINT and SIGTERM set interrupted(), and end the process if it has not ended by itself within a
// second. Turns a closed pipe or a file size limit into a failed write.
void prepare_process();
const std::atomic<bool>& interrupted();
// Once interrupted, ends the process by that signal. A shell stops a script only for a command that died so.
[[noreturn]] void die_of_interrupt();

// Prints a line on standard error, with its control characters escaped.
void report(std::string_view message);
void warn(const std::string& message);

}  // namespace pairslice::cli
