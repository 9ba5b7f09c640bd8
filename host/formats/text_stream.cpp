#include "host/formats/text_stream.hpp"

#include <array>
#include <utility>

#include "host/formats/text.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kChunk = std::size_t{64} << 10;

void refuse_binary(std::string_view head) {
  static constexpr std::array<std::pair<std::string_view, const char*>, 8> kSignatures{{
      {"\x1F\x8B", "this holds another gzip file; decompress it first"},
      {"\x28\xB5\x2F\xFD", "this holds another zstd file; decompress it first"},
      {"\xFD\x37zX", "this is an xz file; decompress it first, or use gzip or zstd"},
      {"BZh9", "this is a bzip2 file; decompress it first, or use gzip or zstd"},
      {"PK\x03\x04", "this is a zip file or a workbook; unpack it, or save the sheet as CSV"},
      {"\xD0\xCF\x11\xE0", "this is an Excel workbook; save the sheet as CSV"},
      {"\xFF\xFE\0\0"sv, "this is UTF-32; save it as UTF-8"},
      {"\0\0\xFE\xFF"sv, "this is UTF-32; save it as UTF-8"},
  }};
  for (const auto& [signature, message] : kSignatures) {
    if (head.starts_with(signature)) throw IoError(message);
  }
}

}  // namespace

TextStream::TextStream(ByteSource& source, Utf8 /*known*/) : source_(source), chunk_(kChunk, 0) {}

TextStream::TextStream(ByteSource& source) : TextStream(source, Utf8{}) {
  // Four bytes tell the encoding. A shorter first line, such as {}, must not wait for the next.
  const auto short_line = [&] {
    return text_.size() == 3 && text_.back() == '\n' && text_.find('\0') == std::string::npos &&
           is_utf8(text_);
  };
  while (text_.size() < 4 && !short_line() && read_more(text_)) {
  }
  refuse_binary(text_);
  const auto zero_at = [&](std::size_t i) { return text_.size() >= 4 && text_[i] == 0; };
  if (text_.starts_with("\xFF\xFE") || (!zero_at(0) && zero_at(1) && zero_at(3))) {
    encoding_ = Encoding::kUtf16Little;
  } else if (text_.starts_with("\xFE\xFF") || (zero_at(0) && !zero_at(1) && zero_at(2))) {
    encoding_ = Encoding::kUtf16Big;
  }
  if (encoding_ != Encoding::kUtf8) {
    undecoded_.swap(text_);
    decode_utf16();
  }
  if (matches(0, kByteOrderMark)) start_ = kByteOrderMark.size();
}

bool TextStream::read_more(std::string& into) {
  if (ended_) return false;
  const std::size_t count = source_.read(chunk_);
  into.append(chunk_.data(), count);
  ended_ = count == 0;
  return !ended_;
}

bool TextStream::fill() {
  if (start_ > text_.size() / 2) text_.erase(0, std::exchange(start_, 0));
  if (encoding_ == Encoding::kUtf8) return read_more(text_);
  if (read_more(undecoded_)) {
    decode_utf16();
    return true;
  }
  if (undecoded_.empty()) return false;
  undecoded_.clear();
  text_ += '\xFF';
  return true;
}

void TextStream::decode_utf16() {
  const std::size_t high = encoding_ == Encoding::kUtf16Little ? 1 : 0;
  const auto unit = [&](std::size_t at) -> char32_t {
    return static_cast<unsigned char>(undecoded_[at + high]) << 8 |
           static_cast<unsigned char>(undecoded_[at + 1 - high]);
  };
  std::size_t at = 0;
  for (; at + 2 <= undecoded_.size(); at += 2) {
    const char32_t first = unit(at);
    const bool leads = (first & 0xFC00) == 0xD800;
    if (leads && at + 4 > undecoded_.size()) break;
    if ((first & 0xF800) != 0xD800) {
      append_utf8(text_, first);
    } else if (leads && (unit(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      append_utf8(text_, 0x10000 + ((first & 0x3FF) << 10 | (unit(at) & 0x3FF)));
    } else {
      text_ += '\xFF';
    }
  }
  undecoded_.erase(0, at);
}

bool TextStream::matches(std::size_t offset, std::string_view text) {
  for (const char c : text) {
    if (peek(offset++) != static_cast<unsigned char>(c)) return false;
  }
  return true;
}

std::size_t TextStream::after_blanks(std::size_t offset, std::size_t limit) {
  while (offset < limit && is_blank(peek(offset))) ++offset;
  return offset;
}

std::size_t TextStream::line_end(std::size_t offset, std::size_t limit) {
  while (offset < limit && !ends_line(peek(offset))) ++offset;
  return offset;
}

// A short window keeps text that is full of backslashes from being searched again and again.
std::string_view TextStream::plain_run(std::size_t offset) const {
  constexpr std::size_t kWindow = 512;
  std::string_view run = std::string_view(text_).substr(start_ + offset, kWindow);
  for (const char stop : {'"', '\\', '\n', '\r'}) run = run.substr(0, run.find(stop));
  return run;
}

void TextStream::consume(std::size_t length) {
  const std::string_view passed = view(length);
  const bool one_line =
      passed.find('\n') == std::string_view::npos && passed.find('\r') == std::string_view::npos;
  for (const char c : passed) {
    if (one_line && !in_indent_) break;
    if (is_line_break(c)) {
      if (c == '\r' || last_ != '\r') ++line_;
      indent_ = 0;
      in_indent_ = true;
    } else if (in_indent_) {
      in_indent_ = is_blank(c);
      indent_ += in_indent_ ? 1 : 0;
    }
    last_ = c;
  }
  if (!passed.empty()) last_ = passed.back();
  start_ += passed.size();
}

void TextStream::consume_line() {
  while (!ends_line(peek())) consume(line_end(0, kChunk));
}

}  // namespace pairslice::host
