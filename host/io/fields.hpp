// Turns the named values of a JSON object or a CSV row into a Record.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "host/io/slots.hpp"

namespace pairslice::host {

enum class RawKind : std::uint8_t {
  kAbsent,
  kNull,
  kText,
  kLiteral,
  kList,
  kObject,
  kSubtree,
  kLoneSurrogate
};

struct RawValue {
  RawKind kind = RawKind::kAbsent;
  bool repeated = false;
  std::string_view text;  // of kText; the escape of kLoneSurrogate; or else as written
};

struct RawObject {
  explicit RawObject(const Schema& schema) : values(count_slots(schema)) {}

  void set(Slot slot, RawKind kind, std::string_view text = {}) {
    values.at(slot) = {kind, values.at(slot).kind != RawKind::kAbsent, text};
  }

  std::vector<RawValue> values;  // by slot
};

struct RawRecord {
  explicit RawRecord(const Schema& schema) : fields(schema) {}

  RawObject fields;
  std::vector<std::optional<RawObject>> pairs;  // nothing for an element that is no object
  bool too_many_pairs = false;
  // The other lists' elements, up to one more than kMaxKeys.
  std::array<std::vector<RawValue>, kInputSlot - kKeysSlot> lists;
};

Record bind_fields(const Schema& schema, const RawRecord& raw);

// A record that could not be read at all.
Record unreadable(Reason reason, std::string detail);
Record oversized();

}  // namespace pairslice::host
