// Reading has two steps. Cutting finds where each record ends, and parsing makes a Record of its text.
#pragma once

#include <map>

#include "host/io/csv_row.hpp"
#include "host/io/json_parser.hpp"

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

 private:
  Record parse_row(const CsvLayout& layout, const std::vector<std::string>& cells);
  JsonParser& parser_for(Slot slot) { return parsers_.try_emplace(slot, schema_).first->second; }

  const Schema& schema_;
  const std::optional<CsvLayout>& csv_;
  std::map<Slot, JsonParser> parsers_;  // A row refers to the buffer of a parser for each column of JSON.
};

}  // namespace pairslice::host
