// Keys from files: one on each line, or the beacon API's validators.
#pragma once

#include <string>
#include <vector>

#include "host/io/json_tree.hpp"
#include "host/jobs/common/key_table.hpp"

namespace pairslice::host {

// Adds the files' keys to `table`, and their indices to `index`, which it seals. Returns whether text stood
// above a first key. Throws IoError with the file's name.
bool read_key_files(const std::vector<std::string>& paths, KeyTable& table, KeyIndex& index,
                    const std::atomic<bool>& cancelled);

// A key that cannot be read keeps its place.
KeyPlace add_key(KeyTable& table, const JsonNode& key);

}  // namespace pairslice::host
