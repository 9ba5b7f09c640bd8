// What a job is checked against: a network, a chain, or a table of keys.
#pragma once

#include <string>

#include "tools/cli/commands.hpp"

namespace pairslice::cli {

// For --help and for messages.
std::string network_names();
std::string chain_names();

// Each throws UsageError or IoError.
std::string read_description(const std::string& path, std::string_view subject);  // a short file's text
ForkVersion read_fork_version(const std::string& hex);
Chain read_chain(const std::string& name);  // of a known chain, or of a file
std::shared_ptr<const KeyTable> read_keys(Engine& engine, const Job& job, const std::string& path,
                                          bool quiet);

}  // namespace pairslice::cli
