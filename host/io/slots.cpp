#include "host/io/slots.hpp"

#include <algorithm>
#include <array>

#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

constexpr std::array<std::string_view, kInputSlot> kSlotNames{
    kIdField, kTextField, kInputField, kPairsField, kKeysField, kIndicesField, kMessagesField};

}  // namespace

bool is_subtree(const Schema& schema, Slot slot) {
  return slot >= kInputSlot && !is_object(schema, slot) &&
         schema.inputs[slot - kInputSlot].type == FieldType::kJson;
}

std::string_view slot_name(const Schema& schema, Slot slot) {
  if (slot < kInputSlot) return kSlotNames.at(slot);
  const FieldSpec& input = schema.inputs[(slot - kInputSlot) % schema.inputs.size()];
  return is_object(schema, slot) ? input.object() : input.name;
}

std::optional<Slot> object_slot(const Schema& schema, std::string_view name) {
  for (std::size_t i = 0; i < schema.inputs.size(); ++i) {
    const std::string_view object = schema.inputs[i].object();
    if (!object.empty() && names_field(name, object)) return kInputSlot + schema.inputs.size() + i;
  }
  return std::nullopt;
}

Slot usual_slot(const Schema& schema, Slot slot) {
  if (slot == kPrecompileSlot) return kPairsSlot;
  if (slot == kKeysSlot || slot == kIndicesSlot) return kInputSlot;
  return slot == kTextSlot || slot == kMessagesSlot ? input_slot(schema, "message").value_or(slot) : slot;
}

std::optional<Slot> input_slot(const Schema& schema, std::string_view name) {
  for (std::size_t i = 0; i < schema.inputs.size(); ++i) {
    if (names_field(name, schema.inputs[i].name)) return kInputSlot + i;
  }
  return std::nullopt;
}

std::optional<Slot> record_slot(const Schema& schema, std::string_view name) {
  if (names_field(name, kIdField)) return kIdSlot;
  if (schema.precompile && names_field(name, kInputField)) return kPrecompileSlot;
  for (const Slot slot : {kKeysSlot, kIndicesSlot, kMessagesSlot}) {
    if (schema.aggregates && names_field(name, kSlotNames.at(slot))) return slot;
  }
  if (schema.listed) return names_field(name, kPairsField) ? std::optional(kPairsSlot) : std::nullopt;
  if (const std::optional<Slot> slot = input_slot(schema, name)) return slot;
  if (const std::optional<Slot> slot = object_slot(schema, name)) return slot;
  if (schema.aggregates && names_field(name, "public_keys")) return kKeysSlot;
  for (Slot slot = kInputSlot; const FieldSpec& input : schema.inputs) {
    if (!input.alias.empty() && names_field(name, input.alias)) return slot;
    ++slot;
  }
  const bool has_message = std::ranges::count(schema.inputs, FieldType::kMessage, &FieldSpec::type) != 0;
  return has_message && names_field(name, kTextField) ? std::optional(kTextSlot) : std::nullopt;
}

// MongoDB's _id may stand beside a record's own id.
bool is_alias(const Schema& schema, Slot slot, std::string_view name) {
  return slot == kIdSlot ? !names(name, kIdField) : !names_field(name, slot_name(schema, slot));
}

bool is_note(const Schema& schema, Slot slot) {
  return slot >= kInputSlot && !is_object(schema, slot) && schema.inputs[slot - kInputSlot].note;
}

bool names_wrapper(const Schema& schema, std::string_view name) {
  return names_field(name, "data") || names_field(name, "result") ||
         std::ranges::any_of(schema.wrappers, [&](std::string_view own) { return names_field(name, own); });
}

bool marks_record(const Schema& schema, std::string_view name) {
  const auto marks = [&](Slot slot) { return slot != kIdSlot && !is_note(schema, slot); };
  return marks(record_slot(schema, name).value_or(kIdSlot)) ||
         std::ranges::any_of(schema.reading.fields, [&](const auto& field) {
           return marks(field.first) && names_field(name, field.second.steps.front());
         });
}

}  // namespace pairslice::host
