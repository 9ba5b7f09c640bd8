#include "host/io/fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "host/io/text_stream.hpp"
#include "host/io/writer.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

using namespace std::string_view_literals;

bool given(const RawValue& value) { return value.given(); }

Fault in_slot(const Schema& schema, Slot slot, Reason reason, std::string detail = {}) {
  return {reason, std::string(slot_name(schema, slot)), 0, std::move(detail)};
}

// The slot of the object that holds the input in `slot`, if any does.
std::optional<Slot> holder_of(const Schema& schema, Slot slot) {
  const std::string_view object = slot < kInputSlot ? "" : schema.inputs[slot - kInputSlot].object();
  return object.empty() ? std::nullopt : object_slot(schema, object);
}

// A field given twice, or beside a rival, leaves open what was meant, so it refuses the record before
// anything else does.
std::optional<Fault> find_ambiguity(const Schema& schema, const RawObject& object, std::size_t first_field) {
  constexpr const char* kRepeated = "the field is given more than once";
  const auto fault = [&](Slot slot, const std::string& detail) {
    return slot < kInputSlot ? in_slot(schema, slot, Reason::kBadRecord, detail)
                             : schema.fault(first_field + slot - kInputSlot, Reason::kBadRecord, detail);
  };
  for (Slot slot = 0; !is_object(schema, slot); ++slot) {
    if (const std::optional<Slot> holder = holder_of(schema, slot); holder && object.values[*holder].repeated)
      return in_slot(schema, *holder, Reason::kBadRecord, kRepeated);
    if (!schema.joined && is_note(schema, slot)) continue;
    if (object.values[slot].repeated) return fault(slot, kRepeated);
    if (!given(object.values[slot])) continue;
    for (Slot rival = kTextSlot; rival < std::min(slot, kInputSlot); ++rival) {
      if (given(object.values[rival]) && usual_slot(schema, rival) == usual_slot(schema, slot))
        return fault(
            slot, fmt::format("give {} or {}, not both", slot_name(schema, slot), slot_name(schema, rival)));
    }
  }
  return std::nullopt;
}

std::optional<Fault> append_text(const RawValue& value, std::vector<Bytes>& fields) {
  if (value.kind == RawKind::kLoneSurrogate)
    return Fault{Reason::kBadEncoding, std::string(kTextField), 0, about_surrogate(value)};
  if (value.kind != RawKind::kText)
    return Fault{Reason::kBadRecord, std::string(kTextField), 0, "expected a string"};
  if (!is_utf8(value.text)) {
    return Fault{Reason::kBadEncoding, std::string(kTextField), 0,
                 "the text is not UTF-8; save the file as UTF-8"};
  }
  fields.emplace_back(value.text.begin(), value.text.end());
  return std::nullopt;
}

// `fault` makes one from a reason and a detail.
template <class MakeFault>
std::optional<Fault> append_bytes(const Schema& schema, const RawValue& value, std::vector<Bytes>& fields,
                                  const MakeFault& fault, bool is_number = false) {
  Bytes bytes;
  if (is_number && value.kind == RawKind::kText) {
    std::optional<Bytes> number = parse_hex_number(value.text);
    if (!number) return fault(Reason::kBadHex, explain_bad_hex(value.text));
    bytes = std::move(*number);
  } else if (const std::optional<Fault> bad = read_bytes(value, schema.reading.base64, bytes)) {
    return fault(bad->reason, bad->detail);
  }
  fields.push_back(std::move(bytes));
  return std::nullopt;
}

// Appends a value that is given for the record's next field.
std::optional<Fault> append_value(const Schema& schema, const RawValue& value, Record& record) {
  const std::size_t index = record.fields.size();
  const auto fault = [&](Reason reason, const std::string& detail) {
    return schema.fault(index, reason, detail, record.aggregate);
  };
  const FieldSpec& spec = schema.input(index, record.aggregate);
  if (spec.optional && !given(value)) {
    record.fields.emplace_back();
    return std::nullopt;
  }
  if (spec.note) {
    Bytes& bytes = record.fields.emplace_back();
    if (read_bytes(value, schema.reading.base64, bytes) || bytes.size() != spec.length) bytes.clear();
    return std::nullopt;
  }
  if (spec.type == FieldType::kJson && given(value)) {
    if (value.kind != RawKind::kSubtree) return fault(Reason::kBadRecord, "expected a JSON value");
    record.fields.emplace_back(value.text.begin(), value.text.end());
    return std::nullopt;
  }
  if (spec.type != FieldType::kNumber || !given(value))
    return append_bytes(schema, value, record.fields, fault, spec.type == FieldType::kHexNumber);
  std::optional<std::uint64_t> number = number_in(value);
  if (spec.read_text != nullptr &&
      (value.kind == RawKind::kText || (!number && value.kind == RawKind::kLiteral))) {
    const NumberOrWhy read = spec.read_text(value.text);
    if (const auto* const why = std::get_if<const char*>(&read)) return fault(Reason::kBadRecord, *why);
    number = std::get<std::uint64_t>(read);
  }
  if (!number) return fault(Reason::kBadRecord, kNoNumber);
  record.fields.push_back(big_endian(*number));
  return std::nullopt;
}

// From input `first` on.
std::optional<Fault> append_inputs(const Schema& schema, const RawObject& object, Record& record,
                                   std::size_t first = 0) {
  for (std::size_t i = first; i < schema.inputs.size(); ++i) {
    const bool as_text = schema.inputs[i].type == FieldType::kMessage && given(object.values[kTextSlot]);
    std::optional<Fault> fault = as_text ? append_text(object.values[kTextSlot], record.fields)
                                         : append_value(schema, object.values.at(kInputSlot + i), record);
    if (fault) return fault;
  }
  return std::nullopt;
}

std::optional<Fault> check_list(const Schema& schema, const RawRecord& raw, Slot slot) {
  if (raw.fields.values.at(slot).kind != RawKind::kList)
    return in_slot(schema, slot, Reason::kBadRecord, "expected a JSON list");
  if (raw.lists.at(slot - kKeysSlot).size() <= kMaxKeys) return std::nullopt;
  return in_slot(schema, slot, Reason::kTooLarge, fmt::format("more than {} elements", kMaxKeys));
}

std::optional<Fault> append_list(const Schema& schema, const std::vector<RawValue>& list, Record& record) {
  for (const RawValue& value : list) {
    if (std::optional<Fault> fault = append_value(schema, value, record)) return fault;
  }
  return std::nullopt;
}

std::optional<Fault> append_aggregate(const Schema& schema, const RawRecord& raw, Record& record) {
  const auto& [keys, indices, messages] = raw.lists;
  const bool indexed = given(raw.fields.values[kIndicesSlot]);
  if (!indexed && !given(raw.fields.values[kKeysSlot]))
    return in_slot(schema, kKeysSlot, Reason::kMissingField, "messages go with a list of keys");
  if (std::optional<Fault> fault = check_list(schema, raw, indexed ? kIndicesSlot : kKeysSlot)) return fault;
  Aggregate aggregate{.keys = keys.size()};
  if (indexed) aggregate.indices.emplace();
  for (const RawValue& value : indices) {
    const std::uint64_t index = number_in(value).value_or(UINT64_MAX);
    if (index > UINT32_MAX)
      return list_fault(kIndicesField, &value - indices.data(), Reason::kBadRecord,
                        "expected a whole number below 2^32");
    aggregate.indices->push_back(static_cast<std::uint32_t>(index));
  }
  const bool own_messages = given(raw.fields.values[kMessagesSlot]);
  const std::optional<Fault> bad_messages =
      own_messages ? check_list(schema, raw, kMessagesSlot) : std::nullopt;
  if (own_messages) aggregate.messages = bad_messages ? keys.size() + indices.size() : messages.size();
  record.aggregate = std::move(aggregate);

  std::optional<Fault> fault = append_list(schema, keys, record);
  if (!fault) fault = bad_messages ? bad_messages : append_list(schema, messages, record);
  return fault ? fault : append_inputs(schema, raw.fields, record, own_messages ? 2 : 1);
}

std::optional<Fault> append_pairs(const Schema& schema, const RawRecord& raw, Record& record) {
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
    if (std::optional<Fault> fault = append_inputs(schema, *pair, record)) return fault;
    ++number;
  }
  return std::nullopt;
}

Fault no_object(const Schema& schema, Slot slot) {
  std::vector<std::string_view> members;
  for (const FieldSpec& input : schema.inputs) {
    if (input.object() == slot_name(schema, slot))
      members.push_back(input.name.substr(input.object().size() + 1));
  }
  return in_slot(schema, slot, Reason::kBadRecord,
                 fmt::format("expected a JSON object with {}", fmt::join(members, " and ")));
}

// An export's other columns may have a packed field's name and another meaning, so only --set is compared.
std::optional<Fault> append_packed(const Schema& schema, const RawRecord& raw, const Bytes& packed,
                                   Record& record) {
  if (std::optional<Fault> fault = schema.unpack(packed, record.fields)) return fault;
  for (std::size_t i = 0; i < record.fields.size(); ++i) {
    if (!schema.reading.sets.contains(kInputSlot + i)) continue;
    Record set{.fields = std::vector<Bytes>(i)};
    if (append_value(schema, raw.fields.values[kInputSlot + i], set) || set.fields.back() != record.fields[i])
      return schema.fault(i, Reason::kBadRecord, kOtherThanSet);
  }
  return append_inputs(schema, raw.fields, record, record.fields.size());
}

// A cell of CSV that is no JSON is a string.
std::optional<Fault> append_joined(const Schema& schema, const RawRecord& raw, Record& record) {
  std::vector<std::string_view> members(schema.inputs.size());
  std::vector<std::string> quoted(members.size());
  bool marked = false;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const RawValue& value = raw.fields.values[kInputSlot + i];
    if (!given(value)) continue;
    if (value.kind != RawKind::kSubtree) append_json_string(quoted[i], to_utf8(value.text));
    members[i] = value.kind == RawKind::kSubtree ? value.text : quoted[i];
    marked = marked || !schema.inputs[i].note;
  }
  record.fields.push_back(join_members(schema, members));
  return marked ? std::nullopt : std::optional(schema.fault(0, Reason::kMissingField));
}

std::optional<Fault> append_fields(const Schema& schema, const RawRecord& raw, Record& record) {
  const auto has = [&](Slot slot) { return given(raw.fields.values.at(slot)); };
  if (schema.bind != nullptr) return schema.bind(schema, raw, record);
  if (schema.joined) return append_joined(schema, raw, record);
  if (Bytes packed;
      schema.unpack != nullptr && !has(kInputSlot) &&
      !read_bytes(raw.fields.values[kInputSlot + schema.inputs.size() - 1], schema.reading.base64, packed) &&
      !packed.empty())
    return append_packed(schema, raw, packed, record);
  for (Slot slot = kInputSlot + schema.inputs.size(); slot < count_slots(schema); ++slot) {
    if (has(slot) && raw.fields.values[slot].kind != RawKind::kObject) return no_object(schema, slot);
  }
  record.precompile = has(kPrecompileSlot);
  if (record.precompile) {
    // As no bytes, an empty list would be valid, though it may have been meant as one of pairs.
    if (const RawValue& input = raw.fields.values[kPrecompileSlot];
        input.kind == RawKind::kList && trim(input.text.substr(1)) == "]")
      return in_slot(schema, kPrecompileSlot, Reason::kBadRecord, "an empty list; write no bytes as 0x");
    return append_bytes(schema, raw.fields.values[kPrecompileSlot], record.fields,
                        [&](Reason reason, const std::string& detail) {
                          return in_slot(schema, kPrecompileSlot, reason, detail);
                        });
  }
  if (has(kKeysSlot) || has(kIndicesSlot) || has(kMessagesSlot)) return append_aggregate(schema, raw, record);
  return schema.listed ? append_pairs(schema, raw, record) : append_inputs(schema, raw.fields, record);
}

}  // namespace

Record bind_fields(const Schema& schema, const RawRecord& raw) {
  Record record;
  record.fields.reserve(schema.inputs.size());
  const RawValue& id = raw.fields.values[kIdSlot];
  record.fault = find_ambiguity(schema, raw.fields, 0);
  if (id.kind == RawKind::kLoneSurrogate) {
    record.fault = in_slot(schema, kIdSlot, Reason::kBadEncoding, about_surrogate(id));
  } else if (given(id) && !id.repeated) {
    record.origin.id = to_utf8(id.text);
  }
  if (!record.fault) record.fault = append_fields(schema, raw, record);
  return record;
}

void RawRecord::clear(const Schema& schema, Slot slot) {
  fields.values.at(slot) = {};
  if (slot == kPairsSlot) pairs.clear();
  if (slot > kPairsSlot && is_list(slot)) lists.at(slot - kKeysSlot).clear();
  for (Slot member = kInputSlot; is_object(schema, slot) && !is_object(schema, member); ++member) {
    if (holder_of(schema, member) == slot) fields.values[member] = {};
  }
}

bool has_value(const Schema& schema, const RawRecord& raw, Slot slot) {
  for (Slot own = 0; own < count_slots(schema); ++own) {
    if (given(raw.fields.values[own]) && usual_slot(schema, own) == usual_slot(schema, slot)) return true;
  }
  return false;
}

Bytes join_members(const Schema& schema, std::span<const std::string_view> members) {
  Bytes text{'{'};
  const auto append = [&](std::string_view part) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(part.data());
    text.insert(text.end(), bytes, bytes + part.size());
  };
  std::size_t size = 2;
  for (std::size_t i = 0; i < members.size(); ++i)
    size += members[i].empty() ? 0 : members[i].size() + schema.inputs[i].name.size() + 4;
  text.reserve(size);
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (members[i].empty()) continue;
    for (const std::string_view part :
         {text.size() == 1 ? "\""sv : ",\""sv, schema.inputs[i].name, "\":"sv, members[i]})
      append(part);
  }
  append("}");
  return text;
}

Record unreadable(Reason reason, std::string detail) {
  return {.fault = Fault{.reason = reason, .detail = std::move(detail)}};
}

Record oversized() {
  return unreadable(Reason::kTooLarge, fmt::format("the record has more than {} MiB", kMaxRecordBytes >> 20));
}

}  // namespace pairslice::host
