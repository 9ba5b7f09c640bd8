// Cuts CSV into rows.
#pragma once

#include <utility>

#include "host/io/reader.hpp"

namespace pairslice::host {

// Where the header stands, as positions in the stream.
struct CsvHeader {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

class CsvReader final : public Reader {
 public:
  CsvReader(TextStream& stream, std::shared_ptr<const Dialect> dialect, CsvHeader header)
      : Reader(stream, std::move(dialect)), header_(header) {}

  std::optional<Cut> cut() override;
  Lines take_lines() override;

 private:
  // Each of these passes over some text, and returns a record if that needs a result.
  std::optional<Cut> cut_title();
  std::optional<Cut> cut_header();
  std::optional<Cut> cut_row();
  [[nodiscard]] bool is_stray_row();
  [[nodiscard]] bool is_blank_row(const CsvRow& row) const;

  CsvHeader header_;
  const CsvLayout& layout_ = dialect_->csv.value();
  std::uint64_t wraps_from_ = 0;  // the position before which no cell may run over a line break
};

}  // namespace pairslice::host
