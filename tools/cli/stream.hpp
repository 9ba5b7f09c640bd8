// The course of a command that streams records: its inputs, its output, its checkpoint and its summary.
#pragma once

#include "tools/cli/commands.hpp"
#include "tools/cli/processor.hpp"

namespace pairslice::cli {

ExitCode stream_records(RecordOptions options, Processor& processor);

}  // namespace pairslice::cli
