// Valid JSON is cut by its brackets alone. Only when a record proves broken does layout decide where the next
// one starts, so that damage costs one record.
#include "host/io/json_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "host/io/comment.hpp"
#include "host/io/json_scanner.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

using Step = JsonScanner::Step;

constexpr std::size_t kLookAhead = 4096;
constexpr std::size_t kLongestPlain = 65536;

Fault broken() { return {.detail = "not valid JSON: a quote or bracket is missing or misplaced"}; }
Fault too_deep() {
  return {.reason = Reason::kTooLarge,
          .detail = fmt::format("more than {} levels of nesting", JsonScanner::kMaxDepth)};
}
Fault in_comment() {
  return {.detail = "a record follows other text in a comment, so a line break may be missing"};
}
Fault no_object() { return {.detail = "expected a JSON object"}; }

void drop_trailing_comma(std::string& text) {
  const std::size_t last = text.find_last_not_of(" \t\r\n");
  if (text[last] == ',') text[last] = ' ';
}

// The length of the value that starts `text`, if it is as programs write records: on one line, whole, and
// with no escape or trailing comma. Otherwise 0. Such a value needs none of the care that scan_value() takes.
std::size_t plain_value_length(std::string_view text) {
  JsonScanner scanner;
  char last = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_blank(c)) continue;
    if (is_line_break(c) || (last == ',' && (c == '}' || c == ']'))) return 0;
    last = c;
    const Step step = scanner.feed(static_cast<unsigned char>(c));
    if (step == Step::kBroken || scanner.too_deep()) return 0;
    if (step == Step::kDone) {
      const std::string_view value = text.substr(0, at + 1);
      const auto has = [&](char special) { return value.find(special) != std::string_view::npos; };
      return has('\\') || has('\n') || has('\r') ? 0 : value.size();
    }
    // In a list of numbers, nothing up to the last digit changes the scanner.
    for (std::size_t next = at + 1; is_digit(c) && next < text.size(); ++next) {
      if (is_digit(text[next])) {
        at = next;
      } else if (text[next] != ',' && text[next] != ' ') {
        break;
      }
    }
    if (c != '"') continue;
    at = text.find('"', at + 1);
    if (at == std::string_view::npos) return 0;
    scanner.feed('"');
  }
  return 0;
}

}  // namespace

bool starts_json(TextStream& stream, std::size_t offset) {
  const int open = stream.peek(offset);
  if (open != '{' && open != '[') return false;
  const int next = stream.peek(stream.after_blanks(offset + 1, offset + kLookAhead));
  return ends_line(next) || next == '"' || next == '{' || next == (open == '{' ? '}' : ']');
}

bool is_json_text(TextStream& stream) {
  constexpr std::size_t kHead = std::size_t{64} << 10;
  for (std::size_t at = 0; at < kHead; at = stream.line_end(at, kHead) + 1) {
    at = after_fence(stream, stream.after_blanks(at, kHead));
    const int c = stream.peek(at);
    if (!is_line_break(c) && c != '#' && c != '/') return starts_json(stream, at);
  }
  return false;
}

std::size_t after_fence(TextStream& stream, std::size_t offset) {
  if (!stream.matches(offset, kCodeFence)) return offset;
  const std::size_t limit = offset + kLookAhead;
  while (offset < limit && stream.peek(offset) == '`') ++offset;
  offset = stream.after_blanks(offset, limit);
  while (offset < limit && std::isalnum(stream.peek(offset)) != 0) ++offset;
  return stream.after_blanks(offset, limit);
}

// A broken record's scan affects the rest of its line, which therefore stays with this reader.
Lines JsonReader::take_lines() {
  if (!reads_by_line() || stream_.position() < overrun_end_) return {};
  return stream_.take_lines([](std::string_view /*line*/) { return true; });
}

bool JsonReader::reads_by_line() {
  if (layout_ != Layout::kFree) skip_between_records(true);
  return layout_ == Layout::kLines && wrappers_.empty() && !pending_;
}

std::optional<Cut> JsonReader::cut() {
  bool more = skip_between_records();
  while (more && !pending_ && open_wrapper()) more = skip_between_records();
  if (pending_) return std::exchange(pending_, std::nullopt);
  if (!more && !in_array_) return std::nullopt;
  const std::uint64_t line = stream_.line();
  const std::uint64_t start = stream_.position();
  indent_ = stream_.indent();
  Cut record;
  if (!more) {
    record.fault = Fault{.detail = "the input ends before its array does"};
    leave_all_wrappers();
  } else if (stream_.peek() == '{' || (in_array_ && stream_.peek() == '[')) {
    record = cut_value();
  } else if (at_comment(0)) {
    record.fault = stream_.rest_of_line(0).size() == kMaxRecordBytes ? oversized().fault : in_comment();
    stream_.consume_line();
  } else {
    record.fault = no_object();
    if (!wrappers_.empty()) record.fault->detail += schema_.about_bare_values;
    skip_junk();
  }
  record.length = stream_.position() - start;
  record.line = line;
  return record;
}

bool JsonReader::at_comment(std::size_t offset) {
  const int c = stream_.peek(offset);
  return c == '#' || (c == '/' && stream_.peek(offset + 1) == '/') ||
         (c == '`' && stream_.matches(offset, kCodeFence));
}

bool JsonReader::skip_between_records(bool only_out) {
  while (!pending_ && !awaits_object_ && !(only_out && wrappers_.empty())) {
    const int c = stream_.peek();
    const bool among_members = !wrappers_.empty() && !in_array_;
    if (c == kEnd && !among_members) return false;
    if (c == kEnd || (is_line_break(c) && layout_ == Layout::kLines && !wrappers_.empty())) {
      break_wrapper();
    } else if (is_blank(c) || is_line_break(c) || c == ',' || stream_.ends_at(0)) {
      stream_.consume(1);
    } else if (at_comment(0)) {
      if (!skip_comment()) return true;
    } else if (stream_.matches(0, kByteOrderMark)) {
      stream_.consume(kByteOrderMark.size());
    } else if (among_members) {
      read_member();
    } else if (in_array_ ? c == ']' : opens_array()) {
      in_array_ = !in_array_;
      if (wrappers_.empty()) layout_ = Layout::kFree;
      stream_.consume(1);
    } else {
      break;
    }
  }
  return true;
}

// Returns false, and leaves the comment, if it needs a result. What follows a code fence is read if it is
// JSON.
bool JsonReader::skip_comment() {
  if (const std::size_t next = after_fence(stream_, 0);
      next != 0 && (starts_json(stream_, next) || (in_array_ && stream_.peek(next) == ']'))) {
    ++counts_.on_fences;
    stream_.consume(next);
    return true;
  }
  const std::string_view line = stream_.rest_of_line(0);
  const Comment comment = classify_comment(line, schema_);
  if (comment == Comment::kHidesRecord || line.size() == kMaxRecordBytes) return false;
  if (comment == Comment::kCommentedOut) ++counts_.commented_out;
  stream_.consume(line.size());
  return true;
}

// A line such as [1, 2] is a bad record of JSON Lines, not an array of records.
bool JsonReader::opens_array() {
  if (stream_.peek() != '[' || layout_ == Layout::kLines) return false;
  if (layout_ == Layout::kFree) return true;
  const std::string_view rest = trim(stream_.view(stream_.line_end(0, kLookAhead)).substr(1));
  return rest == "]" || !rest.ends_with(']') || rest.find('{') != std::string_view::npos;
}

void JsonReader::skip_junk() {
  bool quoted = false;
  int last = 0;
  const auto ends = [&](int c) {
    return ends_line(c) || (in_array_ && !quoted && (c == ',' || c == ']')) ||
           (last != ':' && opens_record(0));
  };
  do {
    const int c = stream_.peek();
    quoted = quoted != (c == '"');
    if (!is_blank(c)) last = c;
    stream_.consume(quoted && c == '\\' && !ends_line(stream_.peek(1)) ? 2 : 1);
  } while (!ends(stream_.peek()));
}

// Copies the value into text_, without comments and trailing commas. Once it passes a limit, input is dropped
// as it is scanned, so from then on a line that looks like another record ends it.
//
// A broken record's scan may run far past the next record's start. Where two have done so, the following ones
// end at the first place that could be such a start, which keeps time linear.
JsonReader::Extent JsonReader::scan_value() {
  std::optional<Search> wary;
  if (is_wary()) wary = Search{first_name(0)};
  JsonScanner scanner;
  Extent extent;
  bool commented = false;
  extent.length = wary ? 0 : plain_value_length(stream_.view(kLongestPlain));
  extent.whole = extent.length != 0;
  text_ = stream_.view(extent.length);
  while (!extent.whole) {
    if (scanner.in_plain_text() && !extent.excess && !wary) {
      const std::string_view run =
          stream_.plain_run(extent.length, '"', '\\').substr(0, kMaxRecordBytes - extent.length);
      text_ += run;
      extent.length += run.size();
    }
    if (wary && finds_record(*wary, extent.length)) break;
    const int c = stream_.peek(extent.length);
    if (is_line_break(c)) {
      if (layout_ == Layout::kLines || (extent.excess && starts_record(extent.length + 1))) break;
      extent.one_line = false;
    }
    if (!commented && !extent.one_line && !scanner.in_string() && at_comment(extent.length)) {
      if (classify_comment(stream_.rest_of_line(extent.length), schema_) == Comment::kHidesRecord) break;
      commented = true;
    }
    commented = commented && !ends_line(c);
    const Step step = commented ? Step::kMore : scanner.feed(c);
    if (step == Step::kBroken) break;
    ++extent.length;
    if (!extent.excess && (extent.length > kMaxRecordBytes || scanner.too_deep())) {
      if (holds_record_start(extent.length)) break;
      extent.excess = scanner.too_deep() ? too_deep() : oversized().fault;
    }
    if (extent.excess) {
      stream_.consume(std::exchange(extent.length, 0));
    } else if (!commented) {
      if ((c == '}' || c == ']') && !scanner.in_string()) drop_trailing_comma(text_);
      text_ += static_cast<char>(c);
    }
    extent.whole = step == Step::kDone;
  }
  return extent;
}

// Outside an array, only a comma, a bracket, a comment or another value may follow a record on its line. A
// list inside an array must be followed as an element is, or else its bracket is a stray one.
bool JsonReader::ends_cleanly(std::size_t end) {
  if ((in_array_ || !wrappers_.empty()) && text_.front() == '{') return true;
  const std::size_t limit = end + kLookAhead;
  std::size_t next = stream_.after_blanks(end, limit);
  if (in_array_) {
    while (next < limit && is_line_break(stream_.peek(next))) next = stream_.after_blanks(next + 1, limit);
    return stream_.peek(next) == ',' || stream_.peek(next) == ']' || next >= limit;
  }
  if (stream_.peek(next) == ',') next = stream_.after_blanks(next + 1, limit);
  const int c = stream_.peek(next);
  return ends_line(c) || is_blank(c) || c == '{' || c == '[' || c == ']' || c == kDosEndOfFile ||
         at_comment(next) || stream_.matches(next, kByteOrderMark);
}

Cut JsonReader::cut_value() {
  const bool held = std::exchange(awaits_object_, false);
  Extent extent = scan_value();
  if (!extent.whole || !ends_cleanly(extent.length)) {
    // The search for the next record passes the ends of the wrappers around a lone one.
    while (held && !wrappers_.empty() && !in_array_) leave_wrapper();
    resynchronize(extent.length);
    return {.fault = std::move(extent.excess).value_or(broken())};
  }
  stream_.consume(extent.length);
  if (layout_ == Layout::kUnknown && wrappers_.empty())
    layout_ = extent.one_line ? Layout::kLines : Layout::kFree;
  if (extent.excess) return {.fault = std::move(extent.excess)};
  if (text_.front() != '{') return {.fault = no_object()};
  if (path_step() < path_.size()) return {.fault = broken()};
  return {.object = text_};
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

// The first name in the object that opens at `offset`, or nothing.
std::string JsonReader::first_name(std::size_t offset) {
  constexpr std::size_t kLongestName = 64;
  if (stream_.peek(offset) != '{') return {};
  const std::size_t limit = offset + kLookAhead;
  offset = stream_.after_blanks(offset + 1, limit);
  while (layout_ != Layout::kLines && offset < limit && is_line_break(stream_.peek(offset)))
    offset = stream_.after_blanks(offset + 1, limit);
  if (stream_.peek(offset) != '"') return {};
  std::string name;
  for (int c = stream_.peek(++offset); c != '"'; c = stream_.peek(++offset)) {
    if (ends_line(c) || name.size() == kLongestName) return {};
    name += static_cast<char>(c);
  }
  return stream_.peek(stream_.after_blanks(offset + 1, limit)) == ':' ? name : "";
}

bool JsonReader::opens_record(std::size_t offset, std::string_view usual_name) {
  const std::string name = first_name(offset);
  return !name.empty() && (name == usual_name || record_slot(schema_, name));
}

// Takes a broken record's bytes in turn, and returns true at the first that belongs to the next record. That
// is the start of a line, as above; or a `{` that is no field's value and that opens as a record does, or in
// an array follows a comma outside any inner list. Quotes are ignored, since they may be what is broken.
bool JsonReader::finds_record(Search& search, std::size_t offset) {
  const int c = stream_.peek(offset);
  if (search.after_break && starts_record(offset)) return true;
  search.in_comment = !ends_line(c) && (search.in_comment || (search.in_indent && at_comment(offset)));
  search.after_break = is_line_break(c);
  search.in_indent = search.after_break || (search.in_indent && is_blank(c));
  if (search.in_comment || is_blank(c) || is_line_break(c)) return false;
  const int last = std::exchange(search.last, c);
  if (c == '[') ++search.lists;
  if (c == ']' && search.lists > 0) --search.lists;
  if (c != '{' || last == kEnd || last == ':') return false;
  return (in_array_ && last == ',' && search.lists == 0) || opens_record(offset, search.name);
}

// Drops a broken record, whose scan has looked at the next `scanned` bytes.
void JsonReader::resynchronize(std::size_t scanned) {
  overruns_ = stream_.position() < overrun_end_ ? overruns_ + 1 : 1;
  overrun_end_ = std::max(overrun_end_, stream_.position() + scanned);
  Search search{first_name(0)};
  for (int c = stream_.peek(); c != kEnd; c = stream_.peek()) {
    if (layout_ == Layout::kLines && is_line_break(c)) break;
    if (finds_record(search, 0)) return;
    stream_.consume(1);
  }
  leave_all_wrappers();
}

}  // namespace pairslice::host
