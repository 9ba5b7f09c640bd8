// Cuts JSON Lines, JSON arrays and pretty-printed objects into records, and finds the next one after damage.
#pragma once

#include <string>

#include "host/formats/json_parser.hpp"
#include "host/formats/reader.hpp"

namespace pairslice::host {

class JsonReader final : public Reader {
 public:
  enum class Layout : std::uint8_t {
    kUnknown,  // becomes kLines if the first whole record stands on one line, outside any array
    kLines,    // a line break always ends a record
    kFree,
  };

  JsonReader(TextStream& stream, const Schema& schema, Layout layout)
      : stream_(stream), parser_(schema), layout_(layout) {}

  std::optional<Record> next() override { return read(true); }
  bool skip() override { return read(false).has_value(); }
  [[nodiscard]] bool reads_by_line() const override { return layout_ == Layout::kLines; }

 private:
  struct Extent {
    std::size_t length = 0;  // scanned and not yet consumed
    bool whole = false;
    bool one_line = true;
    std::optional<Record> excess;  // the verdict on a value that passed a limit
  };

  std::optional<Record> read(bool parse);
  bool skip_between_records();
  [[nodiscard]] bool at_comment(std::size_t offset);
  [[nodiscard]] bool opens_array();
  Extent scan_value();
  [[nodiscard]] bool ends_cleanly(std::size_t end);
  Record read_value(bool parse);
  Record read_junk();
  [[nodiscard]] bool starts_record(std::size_t line_start);
  [[nodiscard]] bool holds_record_start(std::size_t length);
  void resynchronize();

  TextStream& stream_;
  JsonParser parser_;
  Layout layout_;
  bool in_array_ = false;
  std::size_t indent_ = 0;  // of the line on which the current record starts
  std::string text_;
};

}  // namespace pairslice::host
