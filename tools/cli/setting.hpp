// What options name besides records: a network, a chain, or a short file.
#pragma once

#include <string>

#include "tools/cli/commands.hpp"

namespace pairslice::cli {

// For --help and for messages.
std::string network_names();
std::string chain_names();

// Each throws UsageError or IoError.
std::string read_text(const std::string& path, std::size_t most, const std::string& too_long);
std::string read_description(const std::string& path, std::string_view subject);  // of a chain or a challenge
ForkVersion read_fork_version(const std::string& hex);
Root read_root(const std::string& hex);
Chain read_chain(const std::string& name);  // of a known chain, or of a file

}  // namespace pairslice::cli
