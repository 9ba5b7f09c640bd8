// Reading has two steps. Cutting finds where each record ends, and parsing makes a Record of its text.
#pragma once

#include <deque>
#include <map>

#include "host/io/csv_row.hpp"
#include "host/io/json_parser.hpp"
#include "host/io/json_tree.hpp"

namespace pairslice::host {

// How the records of one input are written.
struct Dialect {
  const Schema& schema;
  std::optional<CsvLayout> csv;  // nothing for JSON
};

// A record that has been cut out of its input.
struct Cut {
  std::uint64_t line = 0;
  std::optional<Fault> fault;      // why there is nothing to parse
  std::string object;              // of JSON, without comments and trailing commas
  std::uint64_t length = 0;        // of JSON, as it stood in the input
  std::vector<std::string> cells;  // of CSV
};

// Each thread needs its own.
class RecordParser {
 public:
  explicit RecordParser(const Dialect& dialect) : schema_(dialect.schema), csv_(dialect.csv) {}

  Record parse(Cut cut);
  // Whether a record so far had a name that differs from its field's by more than letter case.
  [[nodiscard]] bool saw_respelled() const { return respelled_; }

  // For values that a reader has by their slots: begin(), then put_text() for any that are text, then bind().
  void begin();
  // Reads `text` as a cell of CSV in the slot's column.
  void put_text(Slot slot, std::string_view text, RawRecord& raw);
  Record bind(RawRecord& raw);

 private:
  Record parse_object(std::string_view text);
  Record parse_row(const CsvLayout& layout, const std::vector<std::string>& cells);
  std::optional<Fault> redirect(const JsonNode& root, RawRecord& raw);

  const Schema& schema_;
  const std::optional<CsvLayout>& csv_;
  JsonParser parser_{schema_};
  JsonTree tree_;
  // The record in hand refers to the buffer of a parser for each value of JSON that came as text.
  std::deque<JsonParser> parsers_;
  std::size_t parsers_used_ = 0;
  std::deque<std::string> texts_;
  bool respelled_ = false;
};

}  // namespace pairslice::host
