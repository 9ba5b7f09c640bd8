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
    if (!object.empty() && names(name, object)) return kInputSlot + schema.inputs.size() + i;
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
    if (names(name, schema.inputs[i].name)) return kInputSlot + i;
  }
  return std::nullopt;
}

std::optional<Slot> record_slot(const Schema& schema, std::string_view name) {
  if (names(name, kIdField)) return kIdSlot;
  if (schema.precompile && names(name, kInputField)) return kPrecompileSlot;
  for (const Slot slot : {kKeysSlot, kIndicesSlot, kMessagesSlot}) {
    if (schema.aggregates && names(name, kSlotNames.at(slot))) return slot;
  }
  if (schema.listed) return names(name, kPairsField) ? std::optional(kPairsSlot) : std::nullopt;
  if (const std::optional<Slot> slot = input_slot(schema, name)) return slot;
  if (const std::optional<Slot> slot = object_slot(schema, name)) return slot;
  const bool has_message = std::ranges::count(schema.inputs, FieldType::kMessage, &FieldSpec::type) != 0;
  return has_message && names(name, kTextField) ? std::optional(kTextSlot) : std::nullopt;
}

}  // namespace pairslice::host
