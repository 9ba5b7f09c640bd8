#include "host/formats/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/formats/hex.hpp"
#include "host/formats/text.hpp"
#include "host/formats/text_stream.hpp"

namespace pairslice::host {
namespace {

bool given(const RawValue& value) { return value.kind != RawKind::kAbsent && value.kind != RawKind::kNull; }

// A field given twice leaves open what was meant, so it refuses the record before anything else does.
std::optional<Fault> find_ambiguity(const Schema& schema, const RawObject& object, std::size_t first_field) {
  constexpr const char* kTwice = "the field is given more than once";
  for (const auto& [slot, name] :
       {std::pair{kIdSlot, kIdField}, {kTextSlot, kTextField}, {kPairsSlot, kPairsField}}) {
    if (object.values.at(slot).repeated) return Fault{Reason::kBadRecord, std::string(name), 0, kTwice};
  }
  for (std::size_t i = 0; i < schema.inputs.size(); ++i) {
    const RawValue& value = object.values.at(kInputSlot + i);
    if (value.repeated) return schema.fault(first_field + i, Reason::kBadRecord, kTwice);
    if (schema.inputs[i].type == FieldType::kMessage && given(value) && given(object.values[kTextSlot])) {
      return schema.fault(first_field + i, Reason::kBadRecord, "give message or message_text, not both");
    }
  }
  return std::nullopt;
}

std::optional<Fault> append_text(const RawValue& value, std::vector<Bytes>& fields) {
  if (value.kind != RawKind::kText)
    return Fault{Reason::kBadRecord, std::string(kTextField), 0, "expected a string"};
  if (!is_utf8(value.text)) {
    return Fault{Reason::kBadEncoding, std::string(kTextField), 0,
                 "the text is not UTF-8; save the file as UTF-8"};
  }
  fields.emplace_back(value.text.begin(), value.text.end());
  return std::nullopt;
}

std::optional<Fault> append_hex_field(const Schema& schema, const RawValue& value,
                                      std::vector<Bytes>& fields) {
  const std::size_t index = fields.size();
  if (!given(value)) return schema.fault(index, Reason::kMissingField);
  if (value.kind != RawKind::kText) {
    return schema.fault(index, Reason::kBadRecord,
                        value.kind == RawKind::kLiteral
                            ? "expected hex in quotes; a spreadsheet may have turned it into a number"
                            : "expected a string of hex");
  }
  std::optional<Bytes> bytes = parse_hex(value.text);
  if (!bytes) return schema.fault(index, Reason::kBadHex, explain_bad_hex(value.text));
  fields.push_back(std::move(*bytes));
  return std::nullopt;
}

std::optional<Fault> append_inputs(const Schema& schema, const RawObject& object,
                                   std::vector<Bytes>& fields) {
  for (std::size_t i = 0; i < schema.inputs.size(); ++i) {
    const bool as_text = schema.inputs[i].type == FieldType::kMessage && given(object.values[kTextSlot]);
    std::optional<Fault> fault = as_text ? append_text(object.values[kTextSlot], fields)
                                         : append_hex_field(schema, object.values.at(kInputSlot + i), fields);
    if (fault) return fault;
  }
  return std::nullopt;
}

std::optional<Fault> append_pairs(const Schema& schema, const RawRecord& raw, std::vector<Bytes>& fields) {
  const RawValue& list = raw.fields.values[kPairsSlot];
  const std::string name(kPairsField);
  if (!given(list)) return Fault{Reason::kMissingField, name};
  if (list.kind != RawKind::kList)
    return Fault{Reason::kBadRecord, name, 0, "expected a JSON list of {p, q}"};
  if (raw.too_many_pairs)
    return Fault{Reason::kTooLarge, name, 0, fmt::format("more than {} pairs", kMaxPairs)};
  for (std::size_t i = 0; i < raw.pairs.size(); ++i) {
    const std::optional<RawObject>& pair = raw.pairs[i];
    if (!pair) continue;
    if (std::optional<Fault> fault = find_ambiguity(schema, *pair, i * schema.inputs.size())) return fault;
  }
  for (std::size_t number = 1; const std::optional<RawObject>& pair : raw.pairs) {
    if (!pair) return Fault{Reason::kBadRecord, name, number, "expected an object with p and q"};
    if (std::optional<Fault> fault = append_inputs(schema, *pair, fields)) return fault;
    ++number;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Slot> input_slot(const Schema& schema, std::string_view name) {
  for (std::size_t i = 0; i < schema.inputs.size(); ++i) {
    if (names(name, schema.inputs[i].name)) return static_cast<Slot>(kInputSlot + i);
  }
  return std::nullopt;
}

std::optional<Slot> record_slot(const Schema& schema, std::string_view name) {
  if (names(name, kIdField)) return kIdSlot;
  if (schema.listed) return names(name, kPairsField) ? std::optional(kPairsSlot) : std::nullopt;
  if (const std::optional<Slot> slot = input_slot(schema, name)) return slot;
  const bool has_message = std::ranges::count(schema.inputs, FieldType::kMessage, &FieldSpec::type) != 0;
  return has_message && names(name, kTextField) ? std::optional(kTextSlot) : std::nullopt;
}

Record bind_fields(const Schema& schema, const RawRecord& raw) {
  Record record;
  const RawValue& id = raw.fields.values[kIdSlot];
  if (given(id) && !id.repeated) record.origin.id = to_utf8(id.text);
  record.fault = find_ambiguity(schema, raw.fields, 0);
  if (record.fault) return record;
  record.fault = schema.listed ? append_pairs(schema, raw, record.fields)
                               : append_inputs(schema, raw.fields, record.fields);
  return record;
}

Record unreadable(Reason reason, std::string detail) {
  return {.fault = Fault{.reason = reason, .detail = std::move(detail)}};
}

Record oversized() {
  return unreadable(Reason::kTooLarge, fmt::format("the record has more than {} MiB", kMaxRecordBytes >> 20));
}

}  // namespace pairslice::host
