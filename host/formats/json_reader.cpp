// Valid JSON is cut by its brackets alone. Only when a record proves broken does layout decide where the next
// one starts, so that damage costs one record.
#include "host/formats/json_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/formats/json_scanner.hpp"
#include "host/formats/text.hpp"

namespace pairslice::host {
namespace {

using Step = JsonScanner::Step;

constexpr std::size_t kLookAhead = 4096;

Record broken() {
  return unreadable(Reason::kBadRecord, "not valid JSON: a quote or bracket is missing or misplaced");
}
Record too_deep() {
  return unreadable(Reason::kTooLarge, fmt::format("more than {} levels of nesting", JsonScanner::kMaxDepth));
}
Record no_object() { return unreadable(Reason::kBadRecord, "expected a JSON object"); }

void drop_trailing_comma(std::string& text) {
  const std::size_t last = text.find_last_not_of(" \t\r\n");
  if (text[last] == ',') text[last] = ' ';
}

}  // namespace

std::optional<Record> JsonReader::read(bool parse) {
  const bool more = skip_between_records();
  if (!more && !in_array_) return std::nullopt;
  const std::uint64_t line = stream_.line();
  indent_ = stream_.indent();
  Record record;
  if (!more) {
    record = unreadable(Reason::kBadRecord, "the input ends before its array does");
    in_array_ = false;
  } else if (stream_.peek() == '{' || (in_array_ && stream_.peek() == '[')) {
    record = read_value(parse);
  } else {
    record = read_junk();
  }
  record.origin.line = line;
  return record;
}

bool JsonReader::at_comment(std::size_t offset) {
  return stream_.peek(offset) == '#' || stream_.matches(offset, "//") || stream_.matches(offset, kCodeFence);
}

bool JsonReader::skip_between_records() {
  for (int c = stream_.peek(); c != kEnd; c = stream_.peek()) {
    if (is_blank(c) || is_line_break(c) || c == ',' || stream_.ends_at(0)) {
      stream_.consume(1);
    } else if (at_comment(0)) {
      stream_.consume_line();
    } else if (stream_.matches(0, kByteOrderMark)) {
      stream_.consume(kByteOrderMark.size());
    } else if (in_array_ ? c == ']' : opens_array()) {
      in_array_ = !in_array_;
      layout_ = Layout::kFree;
      stream_.consume(1);
    } else {
      return true;
    }
  }
  return false;
}

// A line such as [1, 2] is a bad record of JSON Lines, not an array of records.
bool JsonReader::opens_array() {
  if (stream_.peek() != '[' || layout_ == Layout::kLines) return false;
  if (layout_ == Layout::kFree) return true;
  const std::string_view rest = trim(stream_.view(stream_.line_end(0, kLookAhead)).substr(1));
  return rest == "]" || !rest.ends_with(']') || rest.find('{') != std::string_view::npos;
}

Record JsonReader::read_junk() {
  if (!in_array_) {
    stream_.consume_line();
    return no_object();
  }
  bool quoted = false;
  do {
    const int c = stream_.peek();
    quoted = quoted != (c == '"');
    stream_.consume(quoted && c == '\\' && !ends_line(stream_.peek(1)) ? 2 : 1);
  } while (!ends_line(stream_.peek()) && (quoted || (stream_.peek() != ',' && stream_.peek() != ']')));
  return no_object();
}

// Copies the value into text_, without comments and trailing commas. Once it passes a limit, input is dropped
// as it is scanned, so from then on a line that looks like another record ends it.
JsonReader::Extent JsonReader::scan_value() {
  JsonScanner scanner;
  Extent extent;
  bool in_comment = false;
  text_.clear();
  while (!extent.whole) {
    if (scanner.in_plain_text() && !extent.excess) {
      const std::string_view run =
          stream_.plain_run(extent.length).substr(0, kMaxRecordBytes - extent.length);
      text_ += run;
      extent.length += run.size();
    }
    const int c = stream_.peek(extent.length);
    if (is_line_break(c)) {
      if (layout_ == Layout::kLines || (extent.excess && starts_record(extent.length + 1))) break;
      extent.one_line = false;
    }
    in_comment = !ends_line(c) &&
                 (in_comment || (!extent.one_line && !scanner.in_string() && at_comment(extent.length)));
    const Step step = in_comment ? Step::kMore : scanner.feed(c);
    if (step == Step::kBroken) break;
    ++extent.length;
    if (!extent.excess && (extent.length > kMaxRecordBytes || scanner.too_deep())) {
      if (holds_record_start(extent.length)) break;
      extent.excess = scanner.too_deep() ? too_deep() : oversized();
    }
    if (extent.excess) {
      stream_.consume(std::exchange(extent.length, 0));
    } else if (!in_comment) {
      if ((c == '}' || c == ']') && !scanner.in_string()) drop_trailing_comma(text_);
      text_ += static_cast<char>(c);
    }
    extent.whole = step == Step::kDone;
  }
  return extent;
}

// Outside an array, only a comma, a comment or another value may follow a record on its line.
bool JsonReader::ends_cleanly(std::size_t end) {
  const std::size_t limit = end + kLookAhead;
  std::size_t next = stream_.after_blanks(end, limit);
  if (stream_.peek(next) == ',') next = stream_.after_blanks(next + 1, limit);
  const int c = stream_.peek(next);
  return ends_line(c) || is_blank(c) || c == '{' || c == '[' || c == kDosEndOfFile || at_comment(next) ||
         stream_.matches(next, kByteOrderMark);
}

Record JsonReader::read_value(bool parse) {
  Extent extent = scan_value();
  if (!extent.whole || (!in_array_ && !ends_cleanly(extent.length))) {
    resynchronize();
    return std::move(extent.excess).value_or(broken());
  }
  stream_.consume(extent.length);
  if (layout_ == Layout::kUnknown) layout_ = extent.one_line ? Layout::kLines : Layout::kFree;
  if (extent.excess) return std::move(*extent.excess);
  if (!parse) return {};
  return text_.front() == '{' ? parser_.parse_record(text_) : no_object();
}

// Whether the line at `line_start` is indented no deeper than the current record, and cannot be part of it.
bool JsonReader::starts_record(std::size_t line_start) {
  const std::size_t first = stream_.after_blanks(line_start, line_start + std::min(indent_, kLookAhead));
  const int c = stream_.peek(first);
  if (in_array_) return c == '{' || (c == ']' && (first - line_start < indent_ || indent_ == 0));
  return !is_blank(c) && !ends_line(c) && c != '"' && c != '}' && c != ']' && c != ',' && !at_comment(first);
}

bool JsonReader::holds_record_start(std::size_t length) {
  for (std::size_t at = 0; at + 1 < length; ++at) {
    if (is_line_break(stream_.peek(at)) && starts_record(at + 1)) return true;
  }
  return false;
}

// Drops a broken record. In an array the next one may also follow on the same line, as a `, {` outside any
// inner list. Quotes are ignored here, since they may be what is broken.
void JsonReader::resynchronize() {
  if (layout_ == Layout::kLines) {
    stream_.consume_line();
    return;
  }
  std::size_t lists = 0;
  int last = 0;
  for (int c = stream_.peek(); c != kEnd; c = stream_.peek()) {
    if (in_array_ && c == '{' && last == ',' && lists == 0) return;
    if (c == '[') ++lists;
    if (c == ']' && lists > 0) --lists;
    if (!is_blank(c) && !is_line_break(c)) last = c;
    stream_.consume(1);
    if (is_line_break(c) && starts_record(0)) return;
  }
  in_array_ = false;
}

}  // namespace pairslice::host
