#include "host/io/column_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/io/text_stream.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

bool holds_string(const Cell& cell) {
  return cell.type() == Column::Type::kBinary || cell.type() == Column::Type::kText;
}

}  // namespace

std::optional<Record> ColumnReader::next() {
  for (; !tables_.empty() && row_ == tables_.front().size; row_ = 0) tables_.pop_front();
  if (tables_.empty()) return std::nullopt;
  texts_.clear();
  json_bytes_ = 0;
  return read(Cell(tables_.front(), row_++));
}

Record ColumnReader::read(const Cell& row) {
  if (schema_.inputs.empty()) return {};
  parser_.begin();
  RawRecord raw(schema_);
  for (const ColumnUse& use : uses_) {
    Cell cell = row;
    for (const std::size_t member : use.path) cell = cell.member(member);
    if (use.role == ColumnUse::Role::kWholeRecord) return read_whole(cell);
    std::optional<Fault> fault =
        use.role == ColumnUse::Role::kPairs ? put_pairs(use, cell, raw) : put(use, cell, raw);
    if (json_bytes_ > kMaxRecordBytes) return oversized();
    if (fault) return {.fault = std::move(fault)};
  }
  Record record = parser_.bind(raw);
  if (record.fault && record.fault->reason == Reason::kMissingField) name_missing_column(*record.fault);
  return record;
}

// A null in the column `indices` is not a missing `pubkey`.
void ColumnReader::name_missing_column(Fault& fault) const {
  const auto is_own = [&](Slot slot) { return slot_name(schema_, slot) == fault.field; };
  if (std::ranges::any_of(uses_, is_own, &ColumnUse::slot)) return;
  for (const ColumnUse& use : uses_) {
    if (is_own(usual_slot(schema_, use.slot))) fault.field = slot_name(schema_, use.slot);
  }
}

// A joined schema's job reads the object itself.
Record ColumnReader::read_whole(const Cell& cell) {
  if (cell.type() == Column::Type::kNull)
    return {.fault = Fault{Reason::kMissingField, std::string(kJsonColumn)}};
  const std::string_view text = trim(json_of(cell));
  if (json_bytes_ > kMaxRecordBytes) return oversized();
  if (schema_.joined && schema_.reading.sets.empty()) return {.fields = {Bytes(text.begin(), text.end())}};
  if (!JsonParser::is_whole_object(text)) return unreadable(Reason::kBadRecord, "not one JSON object");
  return parser_.parse({.object = std::string(text)});
}

std::string_view ColumnReader::json_of(const Cell& cell) {
  if (!holds_string(cell)) cell.append_json(texts_.emplace_back(), kMaxRecordBytes);
  const std::string_view text = holds_string(cell) ? cell.bytes() : texts_.back();
  json_bytes_ += text.size();
  return text;
}

RawValue ColumnReader::value_of(const ColumnUse& use, const Cell& cell) {
  using enum ColumnUse::Encoding;
  if (cell.type() == Column::Type::kNull) return {RawKind::kNull};
  if (cell.type() == Column::Type::kList) return {.kind = RawKind::kList, .text = json_of(cell)};
  if (RawValue number{RawKind::kInteger}; !holds_string(cell))
    return cell.is_whole(number.integer) ? number : RawValue{.kind = RawKind::kLiteral, .text = "inexact"};
  const bool is_raw = use.encoding == kRaw || (use.encoding == kByType &&
                                               cell.type() == Column::Type::kBinary && use.slot != kTextSlot);
  return {.kind = is_raw                    ? RawKind::kBytes
                  : use.encoding == kBase64 ? RawKind::kBase64
                                            : RawKind::kText,
          .text = cell.bytes()};
}

std::optional<Fault> ColumnReader::put(const ColumnUse& use, const Cell& cell, RawRecord& raw) {
  if (cell.type() == Column::Type::kNull) return std::nullopt;
  if (cell.type() == Column::Type::kList && is_list(use.slot) && use.slot != kPairsSlot) {
    std::vector<RawValue>& list = raw.lists.at(use.slot - kKeysSlot);
    const std::size_t length = std::min(cell.length(), kMaxKeys + 1);
    list.resize(length, {RawKind::kInteger});
    for (std::size_t i = 0; i < length; ++i) {
      const Cell element = cell.element(i);
      if (element.type() == Column::Type::kNull)
        return list_fault(slot_name(schema_, use.slot), i, Reason::kMissingField);
      if (!element.is_whole(list[i].integer)) list[i] = value_of(use, element);
    }
    raw.fields.set(use.slot, RawKind::kList);
  } else if (is_subtree(schema_, use.slot) && cell.type() == Column::Type::kBinary &&
             !JsonParser::is_whole_object(trim(cell.bytes()))) {
    cell.append_json(texts_.emplace_back(), kMaxRecordBytes);
    json_bytes_ += texts_.back().size();
    raw.fields.set(use.slot, RawKind::kSubtree, texts_.back());
  } else if (holds_json(schema_, use.slot)) {
    const std::string_view text = json_of(cell);
    if (json_bytes_ <= kMaxRecordBytes) parser_.put_text(use.slot, text, raw);
  } else {
    raw.fields.values[use.slot] = value_of(use, cell);
  }
  return std::nullopt;
}

std::optional<Fault> ColumnReader::put_pairs(const ColumnUse& use, const Cell& cell, RawRecord& raw) {
  const std::string name(slot_name(schema_, use.slot));
  if (cell.type() == Column::Type::kNull) return Fault{Reason::kMissingField, name};
  const std::size_t length = std::min(cell.length(), kMaxPairs);
  if (!raw.fields.values[kPairsSlot].given()) {
    raw.fields.set(kPairsSlot, RawKind::kList);
    raw.pairs.assign(length, RawObject(schema_));
  }
  raw.too_many_pairs = raw.too_many_pairs || cell.length() > kMaxPairs;
  if (length != raw.pairs.size()) {
    return Fault{Reason::kBadLength, name, 0,
                 fmt::format("it has {} points, and the other list {}", length, raw.pairs.size())};
  }
  for (std::size_t i = 0; i < length; ++i)
    raw.pairs[i].value().values[use.slot] = value_of(use, cell.element(i));
  return std::nullopt;
}

}  // namespace pairslice::host
