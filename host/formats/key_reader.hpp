// Reads a table of keys: one on each line, in hex.
#pragma once

#include "host/formats/text_stream.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::host {

// Blank lines, # comments and a header `pubkey` take no index. Any other line does, readable or not.
class KeyReader final : public RecordSource {
 public:
  explicit KeyReader(TextStream& stream) : stream_(stream) {}

  std::optional<Record> next() override;

 private:
  TextStream& stream_;
  bool started_ = false;
};

}  // namespace pairslice::host
