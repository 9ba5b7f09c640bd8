// Jobs whose fields come as columns, and whose results go to arrays: what C and Python share.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "pairslice/engine.hpp"
#include "pairslice/pairslice.h"

namespace pairslice::host {

// One field of every record. With `counts`, record i has a list of the next counts[i] elements.
struct Column {
  std::function<std::span<const std::uint8_t>(std::size_t)> element;
  std::optional<std::span<const std::size_t>> counts = std::nullopt;
  std::optional<std::span<const std::uint32_t>> indices = std::nullopt;  // of keys, instead of elements
};

// Columns follow the operation's fields. For kCheck they are two lists, or else the one input of EIP-2537.
// For kVerify, a list of keys makes the records aggregates.
class ColumnSource final : public RecordSource {
 public:
  // Throws UsageError if the job's curve lacks that form of record.
  ColumnSource(const Job& job, std::size_t count, std::vector<Column> columns);

  std::optional<Record> next() override;

 private:
  void take(std::size_t column, Record& record);
  void take_aggregate(Record& record);

  bool checks_;
  std::size_t count_;
  std::vector<Column> columns_;
  std::vector<std::size_t> taken_;  // from each column
  std::size_t record_ = 0;
};

// Whether a byte string of this length could be good as the job's field number `field`.
bool length_fits(const Job& job, std::size_t field, std::size_t length);
// The length of the operation's output of this name, which must be of a fixed length.
std::size_t value_size(const Job& job, std::string_view output);

class ArraySink : public ResultSink {
 public:
  ArraySink(const Job& job, std::span<pairslice_result> results) : job_(job), results_(results) {}

  // Also fills `buffer` with that output of each record, or with zeros. Throws UsageError if it is too small.
  void collect(std::string_view output, std::span<std::uint8_t> buffer);
  bool write(std::span<Result> batch) override;

 private:
  struct Values {
    std::size_t index;
    std::size_t size;
    std::span<std::uint8_t> buffer;
  };

  const Job& job_;
  std::span<pairslice_result> results_;
  std::vector<Values> values_;
};

}  // namespace pairslice::host
