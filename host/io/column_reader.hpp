// Reads the rows of tables as records, by the rules that hold for files.
#pragma once

#include <deque>

#include "host/io/column_plan.hpp"
#include "host/io/record_parser.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::host {

class ColumnReader final : public RecordSource {
 public:
  // `types` is as for plan_columns().
  ColumnReader(const Schema& schema, const Column& types, const ColumnChoice& choice)
      : dialect_{schema, std::nullopt}, uses_(plan_columns(schema, types, choice)) {}

  // Adds rows of those types. Their buffers must last until next() has given them all.
  void add(Column table) { tables_.push_back(std::move(table)); }
  std::optional<Record> next() override;

 private:
  Record read(const Cell& row);
  Record read_whole(const Cell& cell);
  std::optional<Fault> put(const ColumnUse& use, const Cell& cell, RawRecord& raw);
  std::optional<Fault> put_pairs(const ColumnUse& use, const Cell& cell, RawRecord& raw);
  RawValue value_of(const ColumnUse& use, const Cell& cell);
  std::string_view json_of(const Cell& cell);
  void name_missing_column(Fault& fault) const;

  Dialect dialect_;
  const Schema& schema_ = dialect_.schema;
  std::vector<ColumnUse> uses_;
  RecordParser parser_{dialect_};
  std::deque<Column> tables_;
  std::size_t row_ = 0;  // in the first

  // These belong to the record in hand.
  std::deque<std::string> texts_;
  std::size_t json_bytes_ = 0;
};

}  // namespace pairslice::host
