// Input as UTF-8, with look-ahead and line numbers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "host/formats/byte_source.hpp"

namespace pairslice::host {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{32} << 20;
inline constexpr int kEnd = -1;
inline constexpr int kDosEndOfFile = 0x1A;

inline bool is_blank(int c) { return c == ' ' || c == '\t'; }
inline bool is_line_break(int c) { return c == '\n' || c == '\r'; }
inline bool ends_line(int c) { return is_line_break(c) || c == kEnd; }

// Reads UTF-8 and UTF-16, with or without a byte-order mark. A broken UTF-16 unit becomes the byte 0xFF,
// which no UTF-8 holds. LF, CRLF and CR each end a line. Offsets count from the first byte not yet consumed,
// and memory is as large as the furthest one asked for.
class TextStream {
 public:
  // Throws IoError for a file type that it knows not to be text.
  explicit TextStream(ByteSource& source);
  // For the middle of a file whose encoding is known.
  struct Utf8 {};
  TextStream(ByteSource& source, Utf8 known);

  [[nodiscard]] bool is_utf8_encoded() const { return encoding_ == Encoding::kUtf8; }

  // The byte at `offset`, or kEnd.
  int peek(std::size_t offset = 0) {
    while (start_ + offset >= text_.size()) {
      if (!fill()) return kEnd;
    }
    return static_cast<unsigned char>(text_[start_ + offset]);
  }

  bool matches(std::size_t offset, std::string_view text);
  // Bytes that have been peeked at. Valid until the next peek.
  [[nodiscard]] std::string_view view(std::size_t length) const {
    return std::string_view(text_).substr(start_, length);
  }

  // Bytes from `offset` on that have been read already, up to the first quote, backslash or line break. It
  // may stop short of that.
  [[nodiscard]] std::string_view plain_run(std::size_t offset) const;
  // Whether the input ends at `offset`, or has only the Ctrl-Z left that DOS ends files with.
  bool ends_at(std::size_t offset) {
    return peek(peek(offset) == kDosEndOfFile ? offset + 1 : offset) == kEnd;
  }

  // The offset of the first byte from `offset` on that is not a blank, or that ends the line; at most
  // `limit`.
  std::size_t after_blanks(std::size_t offset, std::size_t limit = kMaxRecordBytes);
  std::size_t line_end(std::size_t offset, std::size_t limit = kMaxRecordBytes);

  void consume(std::size_t length);
  // Consumes up to the line break, however far away it is.
  void consume_line();

  [[nodiscard]] std::uint64_t line() const { return line_; }
  // The blanks at the start of the current line, as far as it has been consumed.
  [[nodiscard]] std::size_t indent() const { return indent_; }

 private:
  enum class Encoding : std::uint8_t { kUtf8, kUtf16Little, kUtf16Big };

  bool read_more(std::string& into);
  bool fill();
  void decode_utf16();

  ByteSource& source_;
  std::string chunk_;
  Encoding encoding_ = Encoding::kUtf8;
  std::string undecoded_;
  std::string text_;
  std::size_t start_ = 0;
  bool ended_ = false;
  std::uint64_t line_ = 1;
  std::size_t indent_ = 0;
  bool in_indent_ = true;
  char last_ = 0;
};

}  // namespace pairslice::host
