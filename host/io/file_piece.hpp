// Cuts a JSON Lines file into pieces that can be read apart, and that give the records of the whole.
#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "host/io/decompressor.hpp"
#include "host/io/reader.hpp"

namespace pairslice::host {

// The lines that start at an offset in [begin, end). A line ends with LF here.
struct Piece {
  static constexpr std::uint64_t kToTheEnd = std::numeric_limits<std::uint64_t>::max();

  std::string path;
  std::uint64_t begin = 0;
  std::uint64_t end = kToTheEnd;
};

// The least offset at which the file may be cut, or nothing unless it is plain JSON Lines in UTF-8. The first
// piece then holds all that a reader looks at before it settles on that format. Throws IoError.
std::optional<std::uint64_t> first_cut(const std::string& path, const Schema& schema, InputFormat format);

// Lines count from 1 in each piece. Throws IoError.
class PieceReader {
 public:
  PieceReader(const Piece& piece, const Schema& schema, InputFormat format);
  ~PieceReader();

  [[nodiscard]] Reader& reader() const { return *reader_; }
  void cancel() { cancelled_ = true; }
  // The line breaks that have been passed.
  [[nodiscard]] std::uint64_t lines() const { return stream_->line() - 1; }

 private:
  std::atomic<bool> cancelled_ = false;
  std::unique_ptr<ByteSource> range_;
  std::optional<Decompressor> bytes_;
  std::optional<TextStream> stream_;
  std::unique_ptr<Reader> reader_;
};

}  // namespace pairslice::host
