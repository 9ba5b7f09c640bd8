// Splits one row of CSV (RFC 4180, with any delimiter), looking ahead without consuming.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/io/slots.hpp"
#include "host/io/text_stream.hpp"

namespace pairslice::host {

struct CsvLayout {
  char delimiter = ',';
  std::vector<std::optional<Slot>> columns;  // empty while the header is being read
  std::vector<bool> json;                    // by column: whether it holds a list, an object or a subtree
  std::vector<std::string> names;            // by column
  std::vector<std::size_t> kept;             // the column of each --keep, or one past the last
  bool respelled = false;                    // as in RawRecord
  std::size_t named = 0;                     // the columns up to the header's last cell that is not empty
  bool fenced = false;  // a code fence came before the header, so another may end the rows
  bool padded = true;   // empty cells past the last column mean nothing

  // The columns up to the last that holds a field other than the id.
  [[nodiscard]] std::size_t needed() const;
};

struct CsvRow {
  enum class Flaw : std::uint8_t { kNone, kQuotes, kJoined, kExtraCells, kTooLarge };

  std::vector<std::string> cells;  // no more than there are columns
  std::size_t end = 0;             // the offset of the line break that ends the row
  std::size_t last_line = 0;       // the offset of the last line that a quoted cell ran on to, or 0
  Flaw flaw = Flaw::kNone;
};

// Whether every quote in the line plainly belongs to a quoted cell that ends there. Such a line is one row.
bool closes_its_quotes(std::string_view line, char delimiter);

// Space around a cell is dropped, except in message_text. Gives up at offset `limit`, and unless `may_wrap`,
// at a line break inside quotes.
CsvRow scan_csv_row(TextStream& stream, std::size_t offset, const CsvLayout& layout, std::size_t limit,
                    bool may_wrap);

}  // namespace pairslice::host
