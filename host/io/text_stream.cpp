#include "host/io/text_stream.hpp"

#include <array>
#include <utility>

#include "host/util/text.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kReadBytes = std::size_t{64} << 10;

void refuse_binary(std::string_view head) {
  static constexpr std::array<std::pair<std::string_view, const char*>, 13> kSignatures{{
      {"\x1F\x8B", "this holds another gzip file; decompress it first"},
      {"\x28\xB5\x2F\xFD", "this holds another zstd file; decompress it first"},
      {"\xFD\x37zX", "this is an xz file; decompress it first, or use gzip or zstd"},
      {"\x04\x22\x4D\x18", "this is an lz4 file; decompress it first, or use gzip or zstd"},
      {"7z\xBC\xAF", "this is a 7z archive; unpack it first"},
      {"PAR1", "this is a Parquet file; export its rows as CSV or JSON Lines"},
      {"ARROW1", "this is an Arrow file; export its rows as CSV or JSON Lines"},
      {"SQLite format 3", "this is an SQLite database; export its rows as CSV or JSON"},
      {"Rar!", "this is a rar archive; unpack it first"},
      {"PK\x03\x04", "this is a zip file or a workbook; unpack it, or save the sheet as CSV"},
      {"\xD0\xCF\x11\xE0", "this is an Excel workbook; save the sheet as CSV"},
      {"\xFF\xFE\0\0"sv, "this is UTF-32; save it as UTF-8"},
      {"\0\0\xFE\xFF"sv, "this is UTF-32; save it as UTF-8"},
  }};
  for (const auto& [signature, message] : kSignatures) {
    if (head.starts_with(signature)) throw IoError(message);
  }
  if (head.size() > 3 && head.starts_with("BZh") && head[3] >= '1' && head[3] <= '9')
    throw IoError("this is a bzip2 file; decompress it first, or use gzip or zstd");
}

// A tar archive has its magic word in its first header, which starts with a name and has no line break.
constexpr std::string_view kTarMagic = "ustar";
constexpr std::size_t kTarMagicEnd = 257 + kTarMagic.size();

bool may_be_tar(std::string_view head) {
  return head.find_first_of("{[") != 0 && head.find_first_of("\r\n") >= kTarMagicEnd;
}

}  // namespace

TextStream::TextStream(ByteSource& source, Utf8 /*known*/) : source_(&source), buffer_(kReadBytes, 0) {}

TextStream::TextStream(ByteSource& source) : TextStream(source, Utf8{}) {
  // Four bytes tell the encoding. A shorter first line, such as {}, must not wait for the next.
  const auto short_line = [&] {
    return text_.size() == 3 && text_.back() == '\n' && text_.find('\0') == std::string::npos &&
           is_utf8(text_);
  };
  while (text_.size() < 4 && !short_line() && read_more(text_)) {
  }
  while (text_.size() < kTarMagicEnd && may_be_tar(text_) && read_more(text_)) {
  }
  refuse_binary(text_);
  if (may_be_tar(text_) && text_.size() >= kTarMagicEnd && view(kTarMagicEnd).ends_with(kTarMagic))
    throw IoError("this is a tar archive; unpack it first");
  const auto zero_at = [&](std::size_t i) { return text_.size() >= 4 && text_[i] == 0; };
  if (text_.starts_with("\xFF\xFE") || (!zero_at(0) && zero_at(1) && !zero_at(2) && zero_at(3))) {
    utf16_.emplace("UTF-16LE");
  } else if (text_.starts_with("\xFE\xFF") || (zero_at(0) && !zero_at(1) && zero_at(2) && !zero_at(3))) {
    utf16_.emplace("UTF-16BE");
  }
  if (utf16_) {
    undecoded_.swap(text_);
    decode_utf16(*utf16_);
  }
  if (matches(0, kByteOrderMark)) start_ = kByteOrderMark.size();
}

bool TextStream::read_more(std::string& into) {
  if (source_ == nullptr) return false;
  if (before_read_) before_read_();
  const std::size_t count = source_->read(buffer_);
  into.append(buffer_.data(), count);
  if (count == 0) source_ = nullptr;
  return count != 0;
}

bool TextStream::fill() {
  if (start_ > text_.size() / 2) text_.erase(0, std::exchange(start_, 0));
  if (!utf16_) return read_more(text_);
  if (read_more(undecoded_)) {
    decode_utf16(*utf16_);
    return true;
  }
  if (undecoded_.empty()) return false;
  undecoded_.clear();
  text_ += '\xFF';
  return true;
}

void TextStream::decode_utf16(Converter& converter) {
  std::string_view rest = undecoded_;
  for (; !converter.convert(rest, text_); rest.remove_prefix(2)) text_ += '\xFF';
  undecoded_.erase(0, undecoded_.size() - rest.size());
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
std::string_view TextStream::plain_run(std::size_t offset, char stop, char other_stop) {
  constexpr std::size_t kWindow = 512;
  std::string_view run = std::string_view(text_).substr(start_ + offset, kWindow);
  for (const char end : {stop, other_stop, '\n', '\r'}) run = run.substr(0, run.find(end));
  scanned_ += run.size();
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
  position_ += passed.size();
}

Lines TextStream::take_lines(const std::function<bool(std::string_view)>& accepts) {
  constexpr std::size_t kMostLines = 512;
  constexpr std::size_t kMostBytes =
      kReadBytes + kReadBytes / 8;  // one read, and the line that the last one began
  constexpr auto kNone = std::string_view::npos;
  while (is_line_break(peek())) consume(1);
  // A long line may hold many records, and is searched only once for all of them.
  while (true) {
    const std::size_t seen = std::max(no_break_before_, position_) - position_;
    const std::string_view rest = view(kMostBytes).substr(seen);
    if (rest.find('\n') != kNone || rest.find('\r') != kNone) break;
    no_break_before_ = position_ + seen + rest.size();
    if (seen + rest.size() == kMostBytes || !fill()) return {};
  }

  const std::string_view text = view(kMostBytes);
  std::size_t length = 0;
  std::size_t count = 0;
  std::size_t feed = text.find('\n');
  // Where lines end in LF alone, the second search for a CR passes them all. None is made if the first line
  // is refused.
  std::size_t carriage = text.substr(0, feed).find('\r');
  for (; count < kMostLines; ++count) {
    if (feed < length) feed = text.find('\n', length);
    if (count == 1 || carriage < length) carriage = text.find('\r', length);
    const std::size_t end = std::min(feed, carriage);
    if (end == kNone || !accepts(text.substr(length, end - length))) break;
    length = (feed == end + 1 ? feed : end) + 1;
  }
  if (count == 0) return {};
  Lines lines{std::string(text.substr(0, length)), line_};
  line_ += count;
  indent_ = 0;
  in_indent_ = true;
  last_ = lines.text.back();
  start_ += length;
  position_ += length;
  return lines;
}

void TextStream::consume_line() {
  while (!ends_line(peek())) consume(line_end(0, kReadBytes));
}

}  // namespace pairslice::host
