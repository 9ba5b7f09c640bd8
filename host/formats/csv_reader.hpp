// Reads the rows that follow a CSV header as records.
#pragma once

#include <map>
#include <utility>

#include "host/formats/csv_row.hpp"
#include "host/formats/json_parser.hpp"
#include "host/formats/reader.hpp"

namespace pairslice::host {

class CsvReader final : public Reader {
 public:
  CsvReader(TextStream& stream, const Schema& schema, CsvLayout layout)
      : stream_(stream), schema_(schema), layout_(std::move(layout)) {}

  std::optional<Record> next() override { return read(true); }
  bool skip() override { return read(false).has_value(); }

 private:
  std::optional<Record> read(bool parse);
  [[nodiscard]] bool is_blank_row(const CsvRow& row) const;
  Record to_record(const CsvRow& row);

  TextStream& stream_;
  const Schema& schema_;
  CsvLayout layout_;
  std::map<Slot, JsonParser> parsers_;  // for the columns that hold lists
};

}  // namespace pairslice::host
