#include "host/io/record_parser.hpp"

#include <fmt/format.h>

#include "host/io/missing_field.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

bool lacks_field(const Record& record) {
  return record.fault && record.fault->reason == Reason::kMissingField && record.fault->pair == 0;
}

void add_detail(Fault& fault, const std::string& more) {
  fault.detail += (fault.detail.empty() ? "" : "; ") + more;
}

std::string as_json_list(const std::vector<const JsonNode*>& nodes) {
  std::string text;
  for (const JsonNode* const node : nodes) text += (text.empty() ? "" : ",") + node->json();
  return "[" + text + "]";
}

std::optional<std::string> kept_text(const JsonNode& root, const Path& path) {
  bool listed = false;
  const std::vector<const JsonNode*> found = root.follow(path.steps, listed);
  if (found.empty()) return std::nullopt;
  if (listed || found.size() > 1) return as_json_list(found);
  return found[0]->value.kind == RawKind::kText ? std::string(found[0]->value.text) : found[0]->json();
}

bool have_same_values(const Record& a, const Record& b) {
  const auto indices = [](const Record& record) {
    return record.aggregate ? record.aggregate->indices : std::nullopt;
  };
  return a.fields == b.fields && indices(a) == indices(b) && a.origin.id == b.origin.id;
}

}  // namespace

void RecordParser::begin() {
  parsers_used_ = 0;
  texts_.clear();
}

Record RecordParser::parse(Cut cut) {
  begin();
  Record record = cut.fault ? Record{.fault = std::move(cut.fault)}
                  : csv_    ? parse_row(*csv_, cut.cells)
                            : parse_object(cut.object);
  // What could not be read at all may have held any number of records.
  if (record.fault && record.fault->field.empty() && cut.length != 0)
    record.fault->detail += fmt::format(" ({} byte{} skipped)", cut.length, cut.length == 1 ? "" : "s");
  record.origin.line = cut.line;
  return record;
}

void RecordParser::put_text(Slot slot, std::string_view text, RawRecord& raw) {
  RawKind kind = RawKind::kText;
  if (holds_json(schema_, slot)) {
    if (parsers_used_ == parsers_.size()) parsers_.emplace_back(schema_);
    kind = parsers_[parsers_used_++].parse_cell(text, slot, raw);
  }
  raw.fields.set(slot, kind, kind == RawKind::kSubtree ? trim(text) : text);
}

// Applies --set. Values are compared once they are read, so 0xAB and ab are the same.
Record RecordParser::bind(RawRecord& raw) {
  respelled_ = respelled_ || raw.respelled;
  std::vector<Slot> given_twice;
  for (const auto& [slot, value] : schema_.reading.sets) {
    const RawValue& own = raw.fields.values[slot];
    const bool blank_cell = csv_ && own.kind == RawKind::kText && own.text.empty() && !own.repeated &&
                            slot != input_slot(schema_, "message") && slot != kTextSlot;
    if (blank_cell || !own.given()) raw.clear(schema_, slot);
    has_value(schema_, raw, slot) ? given_twice.push_back(slot) : put_text(slot, value, raw);
  }
  Record record = bind_fields(schema_, raw);
  for (const Slot slot : given_twice) {
    if (record.fault) break;
    for (Slot form = 0; form < count_slots(schema_); ++form) {
      if (usual_slot(schema_, form) == usual_slot(schema_, slot)) raw.clear(schema_, form);
    }
    put_text(slot, schema_.reading.sets.at(slot), raw);
    if (have_same_values(record, bind_fields(schema_, raw))) continue;
    return {.origin = record.origin,
            .fault = Fault{Reason::kBadRecord, std::string(slot_name(schema_, slot)), 0, kOtherThanSet}};
  }
  return record;
}

// Applies --field.
std::optional<Fault> RecordParser::redirect(const JsonNode& root, RawRecord& raw) {
  for (const auto& [slot, path] : schema_.reading.fields) {
    raw.clear(schema_, slot);
    bool listed = false;
    const std::vector<const JsonNode*> found = root.follow(path.steps, listed);
    if (found.empty()) continue;
    const JsonNode& first = *found.front();
    if (listed && is_list(slot) && (found.size() > 1 || first.value.kind != RawKind::kList)) {
      put_text(slot, texts_.emplace_back(as_json_list(found)), raw);
    } else if (found.size() > 1) {
      return Fault{Reason::kBadRecord, std::string(slot_name(schema_, slot)), 0,
                   fmt::format("the path {} leads to {} values", path.text, found.size())};
    } else if (holds_json(schema_, slot)) {
      put_text(slot, texts_.emplace_back(first.json()), raw);
    } else {
      raw.fields.set(slot, first.value.kind,
                     first.value.is_nested() ? texts_.emplace_back(first.json()) : first.value.text);
    }
  }
  return std::nullopt;
}

Record RecordParser::parse_object(std::string_view text) {
  const Reading& reading = schema_.reading;
  const bool has_paths = !reading.fields.empty() || !reading.keeps.empty();
  RawRecord raw(schema_);
  std::optional<Fault> fault = parser_.parse_record(text, raw);
  if (!fault && has_paths) fault = tree_.parse(text);
  if (fault) return {.fault = std::move(fault)};
  if (has_paths) fault = redirect(tree_.root(), raw);
  Record record = fault ? Record{.fault = std::move(fault)} : bind(raw);
  for (const Path& path : reading.keeps) record.origin.kept.push_back(kept_text(tree_.root(), path));
  if (lacks_field(record) && (has_paths || !tree_.parse(text)))
    add_detail(record.fault.value(), describe_missing(schema_, record.fault.value().field, tree_.root()));
  return record;
}

Record RecordParser::parse_row(const CsvLayout& layout, const std::vector<std::string>& cells) {
  // Where a cell is lost, a secret may stand in any column.
  if (schema_.has_secret() && cells.size() < layout.named)
    return unreadable(Reason::kBadRecord, "fewer cells than the header has");
  RawRecord raw(schema_);
  raw.respelled = layout.respelled;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::optional<Slot> slot = layout.columns[column];
    if (!slot) continue;
    const std::string& cell = cells[column];
    // Where forms of records mix, each row leaves the other forms' cells empty. A message may be empty,
    // though.
    const bool optional =
        *slot == kIdSlot || *slot == kPrecompileSlot || (*slot == kInputSlot && schema_.aggregates);
    if ((optional && (*slot == kPrecompileSlot ? trim(cell) : cell).empty()) ||
        (schema_.bind != nullptr && trim(cell).empty())) {
      raw.fields.set(*slot, RawKind::kNull);
    } else {
      put_text(*slot, cell, raw);
    }
  }
  Record record = bind(raw);
  for (const std::size_t column : layout.kept)
    record.origin.kept.push_back(column < cells.size() ? std::optional(to_utf8(cells[column]))
                                                       : std::nullopt);
  if (record.fault && schema_.has_secret()) record.origin = {};
  if (lacks_field(record) && !schema_.has_secret()) {
    const std::span names = std::span(layout.names).first(cells.size());
    add_detail(record.fault.value(), describe_missing(schema_, record.fault.value().field, names));
  }
  return record;
}

}  // namespace pairslice::host
