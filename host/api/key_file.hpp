// A table of keys from a file, for the command and for Dask's workers.
#pragma once

#include <memory>
#include <string>

#include "pairslice/engine.hpp"

namespace pairslice::host {

struct KeyFile {
  std::shared_ptr<const KeyTable> table;
  std::string warning;     // about bad keys, or empty
  std::size_t titles = 0;  // the lines of text above the first key
};

// The job must have an `interrupt`. Throws IoError with the file's name, also if no key is good.
KeyFile read_key_file(Engine& engine, const Job& job, const std::string& path);

}  // namespace pairslice::host
