#include "host/io/csv_reader.hpp"

#include <algorithm>

#include "host/io/comment.hpp"
#include "host/util/hex.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

Cut refused(const char* why) { return {.fault = Fault{.detail = why}}; }

Cut cut_of(CsvRow row) {
  switch (row.flaw) {
    case CsvRow::Flaw::kTooLarge: return {.fault = oversized().fault};
    case CsvRow::Flaw::kQuotes: return refused("a quote is missing or misplaced");
    case CsvRow::Flaw::kJoined:
      return refused("a quoted cell runs on into lines that look like rows; is there a stray quote?");
    case CsvRow::Flaw::kExtraCells:
      return refused("more cells than the header has; quote a value that holds the separator");
    case CsvRow::Flaw::kNone: break;
  }
  return {.cells = std::move(row.cells)};
}

}  // namespace

Lines CsvReader::take_lines() {
  if (stream_.position() < header_.end) return {};
  return stream_.take_lines(
      [&](std::string_view line) { return closes_its_quotes(line, layout_.delimiter); });
}

std::optional<Cut> CsvReader::cut() {
  while (true) {
    while (is_line_break(stream_.peek())) stream_.consume(1);
    if (stream_.ends_at(0)) return std::nullopt;
    const std::uint64_t line = stream_.line();
    const std::uint64_t at = stream_.position();
    std::optional<Cut> record = at >= header_.end    ? cut_row()
                                : at < header_.start ? cut_title()
                                                     : cut_header();
    if (!record) continue;
    record->line = line;
    return record;
  }
}

std::optional<Cut> CsvReader::cut_title() {
  const bool stray = is_stray_row();
  stream_.consume_line();
  if (!stray) return std::nullopt;
  return refused("this looks like a row, but stands above the header; was the file sorted or joined?");
}

// A spreadsheet pads a title with empty cells, and a comment may quote a hash. A row's id may start with #.
bool CsvReader::is_stray_row() {
  constexpr std::size_t kHashDigits = 64;
  const CsvRow row = scan_csv_row(stream_, 0, layout_, kMaxRecordBytes, false);
  const std::string_view line = trim(stream_.rest_of_line(0));
  const std::size_t columns = layout_.columns.size();
  if (line.starts_with('#')) {
    const auto cells = static_cast<std::size_t>(std::ranges::count(line, layout_.delimiter)) + 1;
    return classify_comment(line, schema_) == Comment::kHidesRecord ||
           (columns == 1 ? longest_hex_run(line) > kHashDigits
                         : cells >= layout_.needed() && cells > 1 && has_long_hex(line));
  }
  if (has_long_hex(line)) return true;
  if (row.flaw != CsvRow::Flaw::kNone || row.cells.size() < layout_.named) return false;
  if (columns == 1) return !row.cells[0].empty() && parse_hex(row.cells[0]);
  return !row.cells[layout_.needed() - 1].empty() &&
         std::ranges::count(row.cells, "") + 1 < std::ssize(row.cells);
}

std::optional<Cut> CsvReader::cut_header() {
  const std::size_t length = header_.end - stream_.position();
  const bool joined = has_long_hex(stream_.view(length));
  stream_.consume(length);
  if (!joined) return std::nullopt;
  return refused("a row has run into the header, through a lost line break or a stray quote");
}

// A flawed row ends with its first line, so that a stray quote cannot swallow the rows after it. The lines
// that it ran over are then read one by one, which keeps time linear.
std::optional<Cut> CsvReader::cut_row() {
  const std::uint64_t at = stream_.position();
  CsvRow row = scan_csv_row(stream_, 0, layout_, kMaxRecordBytes, at >= wraps_from_);
  const bool blank = is_blank_row(row);
  if (row.flaw == CsvRow::Flaw::kNone) {
    stream_.consume(row.end);
  } else {
    wraps_from_ = std::max(wraps_from_, at + row.last_line);
    stream_.consume_line();
  }
  if (blank) return std::nullopt;
  return cut_of(std::move(row));
}

// In a file of one column, "" is the way to write an empty message.
bool CsvReader::is_blank_row(const CsvRow& row) const {
  if (row.flaw != CsvRow::Flaw::kNone) return false;
  if (layout_.fenced && stream_.view(row.end) == kCodeFence) return true;
  if (layout_.columns.size() == 1 && stream_.view(row.end).find('"') != std::string_view::npos) return false;
  return std::ranges::all_of(row.cells, &std::string::empty);
}

}  // namespace pairslice::host
