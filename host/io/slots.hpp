// The places that a reader puts a record's values in, by their names.
#pragma once

#include <optional>
#include <string_view>

#include "host/io/schema.hpp"

namespace pairslice::host {

// Input i of the schema is slot kInputSlot + i. After the inputs come as many slots again: an object that
// holds inputs has the one that matches its first member.
using Slot = std::size_t;
inline constexpr Slot kIdSlot = 0;
inline constexpr Slot kTextSlot = 1;
inline constexpr Slot kPrecompileSlot = 2;
inline constexpr Slot kPairsSlot = 3;
inline constexpr Slot kKeysSlot = 4;
inline constexpr Slot kIndicesSlot = 5;
inline constexpr Slot kMessagesSlot = 6;
inline constexpr Slot kInputSlot = 7;

inline std::size_t count_slots(const Schema& schema) { return kInputSlot + 2 * schema.inputs.size(); }

inline bool is_list(Slot slot) { return slot >= kPairsSlot && slot < kInputSlot; }
inline bool is_object(const Schema& schema, Slot slot) { return slot >= kInputSlot + schema.inputs.size(); }
// Whether the slot is an input of FieldType::kJson.
bool is_subtree(const Schema& schema, Slot slot);

inline bool holds_json(const Schema& schema, Slot slot) {
  return is_list(slot) || is_object(schema, slot) || is_subtree(schema, slot);
}

std::string_view slot_name(const Schema& schema, Slot slot);
// The slot that `slot` may stand for, or else itself.
Slot usual_slot(const Schema& schema, Slot slot);

// The slot of a field of a record, of an element of its `pairs`, and of an object. Unknown names have none.
std::optional<Slot> record_slot(const Schema& schema, std::string_view name);
std::optional<Slot> input_slot(const Schema& schema, std::string_view name);
std::optional<Slot> object_slot(const Schema& schema, std::string_view name);

// Whether `name`, which has this slot, counts only where the slot's own name is absent.
bool is_alias(const Schema& schema, Slot slot, std::string_view name);
bool is_note(const Schema& schema, Slot slot);
// Whether a member of this name may hold records.
bool names_wrapper(const Schema& schema, std::string_view name);
// Whether an object with a member of this name is a record, and no wrapper.
bool marks_record(const Schema& schema, std::string_view name);

}  // namespace pairslice::host
