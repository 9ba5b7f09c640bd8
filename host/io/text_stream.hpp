// Input as UTF-8, with look-ahead and line numbers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "host/io/byte_source.hpp"
#include "host/util/converter.hpp"

namespace pairslice::host {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{32} << 20;
inline constexpr int kEnd = -1;
inline constexpr int kDosEndOfFile = 0x1A;

inline bool is_blank(int c) { return c == ' ' || c == '\t'; }
inline bool is_line_break(int c) { return c == '\n' || c == '\r'; }
inline bool ends_line(int c) { return is_line_break(c) || c == kEnd; }

// Whole lines, each with its line break.
struct Lines {
  std::string text;
  std::uint64_t first = 1;  // the number of the first
};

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
  explicit TextStream(Lines lines) : text_(std::move(lines.text)), line_(lines.first) {}

  // `notify` is called before each read of the source, which may have to wait. It may be empty.
  void before_each_read(std::function<void()> notify) { before_read_ = std::move(notify); }

  [[nodiscard]] bool is_utf8_encoded() const { return !utf16_; }

  // The byte at `offset`, or kEnd.
  int peek(std::size_t offset = 0) {
    ++scanned_;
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

  // Bytes from `offset` on that have been read already, up to the first line break, `stop` or `other_stop`.
  // It may stop short of that.
  std::string_view plain_run(std::size_t offset, char stop, char other_stop);
  // Whether the input ends at `offset`, or has only the Ctrl-Z left that DOS ends files with.
  bool ends_at(std::size_t offset) {
    return peek(peek(offset) == kDosEndOfFile ? offset + 1 : offset) == kEnd;
  }

  // The offset of the first byte from `offset` on that is not a blank, or that ends the line; at most
  // `limit`.
  std::size_t after_blanks(std::size_t offset, std::size_t limit = kMaxRecordBytes);
  std::size_t line_end(std::size_t offset, std::size_t limit = kMaxRecordBytes);

  // From `offset` to the line break, but at most `most` bytes. Valid until the next peek.
  std::string_view rest_of_line(std::size_t offset, std::size_t most = kMaxRecordBytes) {
    return view(line_end(offset, offset + most)).substr(offset);
  }

  void consume(std::size_t length);
  // The same for bytes that have been peeked at and are one line, not empty, with its LF or CRLF.
  void pass_line(std::size_t length) {
    start_ += length;
    position_ += length;
    ++line_;
    indent_ = 0;
    in_indent_ = true;
    last_ = '\n';
  }
  // Consumes up to the line break, however far away it is.
  void consume_line();
  // Consumes the next lines while `accepts` does, up to 512 lines or 72 KiB. It waits only for the first, and
  // takes none if that is longer or has no line break.
  Lines take_lines(const std::function<bool(std::string_view)>& accepts);

  // The bytes that have been consumed; and those that have been looked at, each as often as it was.
  [[nodiscard]] std::uint64_t position() const { return position_; }
  [[nodiscard]] std::uint64_t scanned() const { return scanned_; }
  [[nodiscard]] std::uint64_t line() const { return line_; }
  // The blanks at the start of the current line, as far as it has been consumed.
  [[nodiscard]] std::size_t indent() const { return indent_; }

 private:
  bool read_more(std::string& into);
  bool fill();
  void decode_utf16(Converter& converter);

  ByteSource* source_ = nullptr;  // null once it has ended
  std::function<void()> before_read_;
  std::string buffer_;
  std::optional<Converter> utf16_;
  std::string undecoded_;
  std::string text_;
  std::size_t start_ = 0;
  std::uint64_t position_ = 0;
  std::uint64_t scanned_ = 0;
  std::uint64_t no_break_before_ = 0;  // the position up to which take_lines() has found no line break
  std::uint64_t line_ = 1;
  std::size_t indent_ = 0;
  bool in_indent_ = true;
  char last_ = 0;
};

}  // namespace pairslice::host
