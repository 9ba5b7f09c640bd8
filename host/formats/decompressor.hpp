// Reads gzip and zstd as the bytes they hold, and anything else as it is.
#pragma once

#include <memory>
#include <string>

#include "host/formats/byte_source.hpp"

namespace pairslice::host {

// Joined archives read as one. One that is damaged or ends early throws IoError, after the bytes before that.
class Decompressor final : public ByteSource {
 public:
  // Reads as much of `source` as it takes to recognise it.
  explicit Decompressor(ByteSource& source);
  ~Decompressor() override;

  std::size_t read(std::span<char> buffer) override;
  [[nodiscard]] bool compressed() const { return codec_ != nullptr; }

  class Codec;

 private:
  ByteSource& source_;
  std::unique_ptr<Codec> codec_;
  std::string chunk_;
  std::string_view pending_;  // of chunk_
  bool ended_ = false;
};

}  // namespace pairslice::host
