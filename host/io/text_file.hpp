// A file as text, whatever its compression and encoding.
#pragma once

#include "host/io/decompressor.hpp"
#include "host/io/text_stream.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {

class TextFile {
 public:
  TextFile(const std::string& path, const std::atomic<bool>& cancelled)
      : file(path, cancelled), bytes(file), stream(bytes) {}

  FileSource file;
  Decompressor bytes;
  TextStream stream;
};

// All of a short file. Throws IoError with its name.
inline std::string read_short_text(const std::string& path, std::size_t most, const std::string& too_long,
                                   const std::atomic<bool>& cancelled) {
  try {
    TextFile file(path, cancelled);
    if (file.stream.peek(most) != kEnd) throw IoError(too_long);
    return std::string(file.stream.view(most));
  } catch (const IoError& error) {
    throw IoError(path + ": " + error.what());
  }
}

}  // namespace pairslice::host
