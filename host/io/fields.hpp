// Turns the named values of a JSON object or a CSV row into a Record.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "host/io/raw_value.hpp"
#include "host/io/slots.hpp"

namespace pairslice::host {

struct RawObject {
  explicit RawObject(const Schema& schema) : values(count_slots(schema)) {}

  // Whether a value for the slot would count.
  [[nodiscard]] bool takes(Slot slot, bool by_alias) const {
    return !by_alias || values.at(slot).by_alias || !values.at(slot).given();
  }
  void set(Slot slot, RawKind kind, std::string_view text = {}, bool by_alias = false) {
    RawValue& value = values.at(slot);
    const bool rivals = value.kind != RawKind::kAbsent && value.by_alias == by_alias;
    if (takes(slot, by_alias) && (rivals || kind != RawKind::kNull || !value.given()))
      value = {kind, rivals, by_alias, text};
  }

  std::vector<RawValue> values;  // by slot
};

struct RawRecord {
  explicit RawRecord(const Schema& schema) : fields(schema) {}

  // Forgets the slot's value.
  void clear(const Schema& schema, Slot slot);

  RawObject fields;
  bool respelled = false;                       // A name differs from its field's by more than letter case.
  std::vector<std::optional<RawObject>> pairs;  // nothing for an element that is no object
  bool too_many_pairs = false;
  // The other lists' elements, up to one more than kMaxKeys.
  std::array<std::vector<RawValue>, kInputSlot - kKeysSlot> lists;
};

inline constexpr const char* kOtherThanSet = "the record has another value than --set gives";

Record bind_fields(const Schema& schema, const RawRecord& raw);
// Whether the record gives a value for the slot, in any of its forms.
bool has_value(const Schema& schema, const RawRecord& raw, Slot slot);
// The one field of a joined schema's record, from the JSON of each input. An empty one is absent.
Bytes join_members(const Schema& schema, std::span<const std::string_view> members);

// A record that could not be read at all.
Record unreadable(Reason reason, std::string detail);
Record oversized();

}  // namespace pairslice::host
