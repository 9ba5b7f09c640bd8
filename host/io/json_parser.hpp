// Parses one record's JSON text.
#pragma once

#include <memory>
#include <string_view>

#include "host/io/fields.hpp"

namespace pairslice::host {

class JsonParser {
 public:
  explicit JsonParser(const Schema& schema);
  ~JsonParser();

  static bool is_whole_object(std::string_view text);
  // `text` must be an object that JsonScanner accepts whole, and not too deep. `raw` then refers to this
  // parser until its next use.
  std::optional<Fault> parse_record(std::string_view text, RawRecord& raw);

  // Reads any `text` as the value of a list, an object or a subtree; `raw` then refers to this parser until
  // its next use. Returns what that value is: the slot's own kind only for valid JSON of that kind.
  RawKind parse_cell(std::string_view text, Slot slot, RawRecord& raw);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairslice::host
