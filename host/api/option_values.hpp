// What options name besides records: a network, a chain, or a short file.
#pragma once

#include <atomic>
#include <string>

#include "pairslice/beacon.hpp"

namespace pairslice::host {

// For --help and for messages.
std::string network_names();
std::string chain_names();

// Each throws UsageError or IoError; and Interrupted, once `cancelled` is true.
ForkVersion read_fork_version(const std::string& hex);
Root read_root(const std::string& hex);
// Of a chain, a network or a challenge.
std::string read_description(const std::string& path, std::string_view subject,
                             const std::atomic<bool>& cancelled);
// The file of --public.
std::string read_public_inputs(const std::string& path, const std::atomic<bool>& cancelled);
// Of a known chain, or of a file.
Chain read_chain(const std::string& name, const std::atomic<bool>& cancelled);

}  // namespace pairslice::host
