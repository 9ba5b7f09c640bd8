#include "host/io/record_parser.hpp"

#include <fmt/format.h>

#include "host/util/text.hpp"

namespace pairslice::host {

Record RecordParser::parse(Cut cut) {
  Record record = cut.fault ? Record{.fault = std::move(cut.fault)}
                  : csv_    ? parse_row(*csv_, cut.cells)
                            : parser_for(kIdSlot).parse_record(cut.object);
  // What could not be read at all may have held any number of records.
  if (record.fault && record.fault->field.empty() && cut.length != 0)
    record.fault->detail += fmt::format(" ({} byte{} skipped)", cut.length, cut.length == 1 ? "" : "s");
  record.origin.line = cut.line;
  return record;
}

Record RecordParser::parse_row(const CsvLayout& layout, const std::vector<std::string>& cells) {
  // Where a cell is lost, a secret may stand in any column.
  if (schema_.has_secret() && cells.size() < layout.named)
    return unreadable(Reason::kBadRecord, "fewer cells than the header has");
  RawRecord raw(schema_);
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::optional<Slot> slot = layout.columns[column];
    if (!slot) continue;
    const std::string& cell = cells[column];
    // Where forms of records mix, each row leaves the other forms' cells empty. A message may be empty,
    // though.
    const bool optional =
        *slot == kIdSlot || *slot == kPrecompileSlot || (*slot == kInputSlot && schema_.aggregates);
    RawKind kind =
        optional && (*slot == kPrecompileSlot ? trim(cell) : cell).empty() ? RawKind::kNull : RawKind::kText;
    if (layout.json[column]) kind = parser_for(*slot).parse_cell(cell, *slot, raw);
    raw.fields.set(*slot, kind, kind == RawKind::kSubtree ? trim(cell) : cell);
  }
  Record record = bind_fields(schema_, raw);
  if (record.fault && schema_.has_secret()) record.origin.id.reset();
  return record;
}

}  // namespace pairslice::host
