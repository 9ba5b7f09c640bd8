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
constexpr int kDosEndOfFile = 0x1A;

Record broken() {
  return unreadable(Reason::kBadRecord, "not valid JSON: a quote or bracket is missing or misplaced");
}
Record no_object() { return unreadable(Reason::kBadRecord, "expected a JSON object"); }

void drop_trailing_comma(std::string& text) {
  const std::size_t last = text.find_last_not_of(" \t\r\n");
  if (text[last] == ',') text[last] = ' ';
}

}  // namespace

std::optional<Record> JsonReader::next() {
  const bool more = skip_between_records();
  if (!more && !in_array_) return std::nullopt;
  const std::uint64_t line = stream_.line();
  indent_ = stream_.indent();
  Record record;
  if (!more) {
    record = unreadable(Reason::kBadRecord, "the input ends before its array does");
    in_array_ = false;
  } else if (stream_.peek() == '{' || (in_array_ && stream_.peek() == '[')) {
    record = read_value();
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
    if (is_blank(c) || is_line_break(c) || c == ',' || (c == kDosEndOfFile && stream_.peek(1) == kEnd)) {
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

Record JsonReader::read_value() {
  JsonScanner scanner;
  Step step = Step::kMore;
  std::size_t length = 0;
  bool one_line = true;
  bool in_comment = false;
  bool too_large = false;
  text_.clear();
  while (step == Step::kMore) {
    const int c = stream_.peek(length);
    one_line = one_line && !is_line_break(c);
    in_comment = !ends_line(c) && (in_comment || (!one_line && !scanner.in_string() && at_comment(length)));
    if (!one_line && layout_ == Layout::kLines) {
      step = Step::kBroken;
      break;
    }
    if (!in_comment) step = scanner.feed(c);
    if (step == Step::kBroken) break;
    if (!in_comment && !too_large) {
      if ((c == '}' || c == ']') && !scanner.in_string()) drop_trailing_comma(text_);
      text_ += static_cast<char>(c);
    }
    // Past the limit, input is dropped as it is scanned, unless what was read looks like further records.
    if (++length > (too_large ? kLookAhead : kMaxRecordBytes)) {
      if (!too_large && holds_record_start(length)) {
        step = Step::kBroken;
        break;
      }
      too_large = true;
      stream_.consume(std::exchange(length, 0));
    }
  }

  if (step == Step::kDone && !in_array_) {
    const std::size_t after = stream_.after_blanks(length, length + kLookAhead);
    const int c =
        stream_.peek(stream_.after_blanks(after + (stream_.peek(after) == ',' ? 1 : 0), after + kLookAhead));
    const bool alone = ends_line(c) || is_blank(c) || c == '#' || c == '/' || c == kDosEndOfFile;
    if (!alone && c != '{' && c != '[' && c != static_cast<unsigned char>(kByteOrderMark[0]))
      step = Step::kBroken;
    if (step == Step::kDone && layout_ == Layout::kUnknown)
      layout_ = one_line ? Layout::kLines : Layout::kFree;
  }
  if (step == Step::kDone) {
    stream_.consume(length);
  } else {
    resynchronize();
  }
  if (too_large) return oversized();
  if (scanner.too_deep()) {
    return unreadable(Reason::kTooLarge,
                      fmt::format("more than {} levels of nesting", JsonScanner::kMaxDepth));
  }
  if (step != Step::kDone) return broken();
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
