// Turns the named values of a JSON object or a CSV row into a Record.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "host/formats/schema.hpp"

namespace pairslice::host {

// The fields that a record may have. Input i of the schema is slot kInputSlot + i.
enum Slot : std::uint8_t {
  kIdSlot,
  kTextSlot,
  kPrecompileSlot,
  kStartSlot,
  kPairsSlot,
  kKeysSlot,
  kIndicesSlot,
  kMessagesSlot,
  kInputSlot,
  kSlots = kInputSlot + 6
};

inline bool is_list(Slot slot) { return slot >= kPairsSlot && slot < kInputSlot; }
// The slot that `slot` may stand for, or else itself.
Slot usual_slot(const Schema& schema, Slot slot);

// The slot of a field of a record, or of an element of its `pairs`. Unknown fields have none.
std::optional<Slot> record_slot(const Schema& schema, std::string_view name);
std::optional<Slot> input_slot(const Schema& schema, std::string_view name);

enum class RawKind : std::uint8_t { kAbsent, kNull, kText, kLiteral, kList, kObject };

struct RawValue {
  RawKind kind = RawKind::kAbsent;
  bool repeated = false;
  std::string_view text;  // of kText, or else as written
};

struct RawObject {
  void set(Slot slot, RawKind kind, std::string_view text = {}) {
    values.at(slot) = {kind, values.at(slot).kind != RawKind::kAbsent, text};
  }

  std::array<RawValue, kSlots> values;
};

struct RawRecord {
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
