#include "host/formats/csv_reader.hpp"

#include <algorithm>

#include "host/formats/text.hpp"

namespace pairslice::host {

std::optional<Record> CsvReader::read(bool parse) {
  while (true) {
    while (is_line_break(stream_.peek())) stream_.consume(1);
    if (stream_.ends_at(0)) return std::nullopt;
    const std::uint64_t line = stream_.line();
    const CsvRow row = scan_csv_row(stream_, 0, layout_, kMaxRecordBytes);
    const bool blank = is_blank_row(row);
    // A flawed row ends with its first line, so that a stray quote cannot swallow the rows after it.
    if (row.flaw == CsvRow::Flaw::kNone) {
      stream_.consume(row.end);
    } else {
      stream_.consume_line();
    }
    if (blank) continue;
    Record record = parse ? to_record(row) : Record{};
    record.origin.line = line;
    return record;
  }
}

// In a file of one column, "" is the way to write an empty message.
bool CsvReader::is_blank_row(const CsvRow& row) const {
  if (row.flaw != CsvRow::Flaw::kNone) return false;
  if (layout_.fenced && stream_.view(row.end) == kCodeFence) return true;
  if (layout_.columns.size() == 1 && stream_.view(row.end).find('"') != std::string_view::npos) return false;
  return std::ranges::all_of(row.cells, &std::string::empty);
}

Record CsvReader::to_record(const CsvRow& row) {
  switch (row.flaw) {
    case CsvRow::Flaw::kTooLarge: return oversized();
    case CsvRow::Flaw::kQuotes: return unreadable(Reason::kBadRecord, "a quote is missing or misplaced");
    case CsvRow::Flaw::kExtraCells:
      return unreadable(Reason::kBadRecord,
                        "more cells than the header has; quote a value that holds the separator");
    case CsvRow::Flaw::kNone: break;
  }
  RawRecord raw;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const std::optional<Slot> slot = layout_.columns[column];
    if (!slot) continue;
    const std::string& cell = row.cells[column];
    RawKind kind = RawKind::kText;
    // Where forms of records mix, each row leaves the other forms' cells empty. A message may be empty,
    // though.
    const bool optional =
        *slot == kIdSlot || *slot == kPrecompileSlot || (*slot == kInputSlot && schema_.aggregates);
    if (optional && cell.empty()) kind = RawKind::kNull;
    if (is_list(*slot) || slot == kStartSlot)
      kind = parsers_.try_emplace(*slot, schema_).first->second.parse_cell(cell, *slot, raw);
    raw.fields.set(*slot, kind, cell);
  }
  return bind_fields(schema_, raw);
}

}  // namespace pairslice::host
