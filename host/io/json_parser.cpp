#include "host/io/json_parser.hpp"

#include "host/io/json_scanner.hpp"
#include "host/io/json_values.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

// The length of the object or array that starts `text`; 0 if it is broken or too deep.
std::size_t value_length(std::string_view text) {
  JsonScanner scanner;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const JsonScanner::Step step = scanner.feed(static_cast<unsigned char>(text[i]));
    if (step != JsonScanner::Step::kMore)
      return step == JsonScanner::Step::kDone && !scanner.too_deep() ? i + 1 : 0;
  }
  return 0;
}

// Puts the values of a document into a record's slots.
class SlotFiller {
 public:
  SlotFiller(const Schema& schema, RawRecord& raw) : schema_(schema), raw_(raw) {}

  void read_record_field(std::string_view name, json::value value) {
    const std::optional<Slot> slot = record_slot(schema_, name);
    const bool exact = !slot || name == slot_name(schema_, *slot);
    const bool by_alias = !exact && is_alias(schema_, *slot, name);
    if (!slot || !raw_.fields.takes(*slot, by_alias)) return read_field(std::nullopt, value, raw_.fields);
    raw_.respelled = raw_.respelled || (!exact && !names(name, slot_name(schema_, *slot)));
    const json::json_type type = value.type();
    if (is_list(*slot) && type == json::json_type::array) {
      if (!by_alias && raw_.fields.values[*slot].by_alias) raw_.clear(schema_, *slot);
      read_list(*slot, value.get_array());
      raw_.fields.set(*slot, RawKind::kList, {}, by_alias);
    } else if (is_object(schema_, *slot) && type == json::json_type::object) {
      read_members(*slot, value.get_object());
      raw_.fields.set(*slot, RawKind::kObject);
    } else {
      read_field(slot, value, raw_.fields, by_alias);
    }
  }

  void read_members(Slot slot, json::object object) {
    for_each_field(object, [&](std::string_view key, json::value value) {
      read_field(input_slot(schema_, std::string(slot_name(schema_, slot)).append(".").append(key)), value,
                 raw_.fields);
    });
  }

  void read_list(Slot slot, json::array list) {
    if (slot == kPairsSlot) return read_pairs(list);
    std::vector<RawValue>& values = raw_.lists.at(slot - kKeysSlot);
    for (json::value element : list) {
      const RawValue value = read_value(element);
      if (values.size() <= kMaxKeys) values.push_back(value);
    }
  }

 private:
  // A subtree keeps its text as it was written.
  void read_field(std::optional<Slot> slot, json::value value, RawObject& object, bool by_alias = false) {
    const bool subtree = slot && is_subtree(schema_, *slot);
    const std::string_view token = subtree ? value.raw_json_token() : "";
    RawValue raw = read_value(value);
    if (!slot) return;
    if (subtree && !raw.is_nested()) raw.text = trim(token);
    object.set(*slot, subtree && raw.given() ? RawKind::kSubtree : raw.kind, raw.text, by_alias);
  }

  void read_pairs(json::array list) {
    for (json::value element : list) {
      std::optional<RawObject> pair;
      if (json::json_type(element.type()) == json::json_type::object) {
        pair.emplace(schema_);
        for_each_field(element.get_object(), [&](std::string_view key, json::value value) {
          read_field(input_slot(schema_, key), value, *pair);
        });
      } else {
        read_value(element);
      }
      raw_.too_many_pairs = raw_.pairs.size() == kMaxPairs;
      if (!raw_.too_many_pairs) raw_.pairs.push_back(std::move(pair));
    }
  }

  const Schema& schema_;
  RawRecord& raw_;
};

// Whether `list` has one element, and that is valid.
bool holds_one_value(json::array list) {
  std::size_t count = 0;
  for (json::value element : list) {
    read_value(element);
    ++count;
  }
  return count == 1;
}

}  // namespace

struct JsonParser::State {
  json::document open(std::string_view text) {
    padded.assign(text);
    padded.append(simdjson::SIMDJSON_PADDING, ' ');
    return parser.iterate(padded.data(), text.size(), padded.size());
  }

  const Schema& schema;
  json::parser parser;
  std::string padded;
};

JsonParser::JsonParser(const Schema& schema) : state_(new State{schema, json::parser(), {}}) {
  choose_simdjson_kernel();
}
JsonParser::~JsonParser() = default;

bool JsonParser::is_whole_object(std::string_view text) {
  return text.starts_with('{') && value_length(text) == text.size();
}

std::optional<Fault> JsonParser::parse_record(std::string_view text, RawRecord& raw) {
  try {
    json::document document = state_->open(text);
    SlotFiller filler(state_->schema, raw);
    for_each_field(document.get_object(),
                   [&](std::string_view key, json::value value) { filler.read_record_field(key, value); });
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    return Fault{.detail = is_utf8(text) ? "not valid JSON" : "not UTF-8; save the file as UTF-8"};
  }
  return std::nullopt;
}

RawKind JsonParser::parse_cell(std::string_view text, Slot slot, RawRecord& raw) {
  text = trim(text);
  if (text.empty()) return RawKind::kNull;
  const Schema& schema = state_->schema;
  const std::string_view openers = is_subtree(schema, slot) ? "[{\"" : "[{";
  if (schema.plain_cells && openers.find(text[0]) == std::string_view::npos) return RawKind::kText;
  // A subtree may be a string or a number too, so it is read as the element of a list.
  const std::string wrapped = is_subtree(schema, slot) ? "[" + std::string(text) + "]" : "";
  if (!wrapped.empty()) text = wrapped;
  if (value_length(text) != text.size()) return RawKind::kText;
  try {
    json::document document = state_->open(text);
    if (!wrapped.empty()) return holds_one_value(document.get_array()) ? RawKind::kSubtree : RawKind::kText;
    SlotFiller filler(schema, raw);
    is_list(slot) ? filler.read_list(slot, document.get_array())
                  : filler.read_members(slot, document.get_object());
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    return RawKind::kText;
  }
  return is_list(slot) ? RawKind::kList : RawKind::kObject;
}

}  // namespace pairslice::host
