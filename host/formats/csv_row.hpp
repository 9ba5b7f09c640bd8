// Splits one row of CSV (RFC 4180, with any delimiter), looking ahead without consuming.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/formats/fields.hpp"
#include "host/formats/text_stream.hpp"

namespace pairslice::host {

struct CsvLayout {
  char delimiter = ',';
  std::vector<std::optional<Slot>> columns;  // empty while the header is being read
  bool fenced = false;  // a code fence stood above the header, so another may end the rows
};

struct CsvRow {
  enum class Flaw : std::uint8_t { kNone, kQuotes, kExtraCells, kTooLarge };

  std::vector<std::string> cells;  // no more than there are columns
  std::size_t end = 0;             // the offset of the line break that ends the row
  Flaw flaw = Flaw::kNone;
};

// Space around a cell is dropped, except in message_text. Gives up at offset `limit`.
CsvRow scan_csv_row(TextStream& stream, std::size_t offset, const CsvLayout& layout, std::size_t limit);

}  // namespace pairslice::host
