// A file as text, whatever its compression and encoding.
#pragma once

#include "host/io/decompressor.hpp"
#include "host/io/text_stream.hpp"

namespace pairslice::host {

class TextFile {
 public:
  TextFile(const std::string& path, const std::atomic<bool>& cancelled)
      : file(path, cancelled), bytes(file), stream(bytes) {}

  FileSource file;
  Decompressor bytes;
  TextStream stream;
};

}  // namespace pairslice::host
