// Reads gzip and zstd as the bytes they hold, and anything else as it is.
#pragma once

#include <memory>
#include <string>

#include "host/io/byte_source.hpp"

namespace pairslice::host {

// Joined archives read as one. One that is damaged or ends early throws IoError. Bytes before that
// place have come out by then, though zstd holds back those of the block in which it fails.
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
  std::string buffer_;
  std::string_view pending_;  // of buffer_
  bool ended_ = false;
};

}  // namespace pairslice::host
