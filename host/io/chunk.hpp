// Divides an input into chunks of whole records, which any thread can parse.
#pragma once

#include <functional>

#include "host/io/reader.hpp"

namespace pairslice::host {

// Where a line break ends a record, the reading thread only looks for those, and leaves the cutting too.
struct Chunk {
  std::shared_ptr<const Dialect> dialect;
  std::vector<Cut> cuts;
  Lines lines;            // These follow the cuts.
  std::size_t bytes = 0;  // of text, in both

  // Adds the records of `lines` to `cuts`.
  Reader::Counts cut_lines();
};

// Gives `emit` the rest of the input. No record that has arrived is held back while the input is waited for.
// Returns false if there was no record.
bool read_chunks(Reader& reader, const std::function<void(Chunk)>& emit);

}  // namespace pairslice::host
