// simdjson's On-Demand interface keeps numbers as written, so an id or an unknown field may be of any size.
// It checks only what is visited, so every value is.
#include "host/formats/json_parser.hpp"

#include <simdjson.h>

#include "host/formats/json_scanner.hpp"
#include "host/formats/text.hpp"

namespace pairslice::host {
namespace {

namespace json = simdjson::ondemand;

// RFC 8259, section 6.
bool is_number(std::string_view text) {
  const auto skip = [&](std::string_view any_of) {
    const bool found = !text.empty() && any_of.find(text.front()) != std::string_view::npos;
    text.remove_prefix(found ? 1 : 0);
    return found;
  };
  const auto digits = [&] {
    bool any = false;
    while (skip("0123456789")) any = true;
    return any;
  };
  skip("-");
  if (!skip("0") && !digits()) return false;
  if (skip(".") && !digits()) return false;
  if (skip("eE")) {
    skip("+-");
    if (!digits()) return false;
  }
  return text.empty();
}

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

template <class Visit>
void for_each_field(json::object object, const Visit& visit) {
  for (auto entry : object) {
    const std::string_view key = entry.unescaped_key();
    visit(key, json::value(entry.value()));
  }
}

// Checks `value` and all that it holds. Throws simdjson_error. The text of a list or object is its bracket.
RawValue read_value(json::value value) {
  const json::json_type type = value.type();
  if (type == json::json_type::string) return {.kind = RawKind::kText, .text = value.get_string()};
  const std::string_view token = value.raw_json_token();
  if (type == json::json_type::object) {
    for_each_field(value.get_object(),
                   [](std::string_view /*key*/, json::value inner) { read_value(inner); });
    return {.kind = RawKind::kObject, .text = token};
  }
  if (type == json::json_type::array) {
    for (json::value inner : value.get_array()) read_value(inner);
    return {.kind = RawKind::kList, .text = token};
  }
  const std::string_view text = token.substr(0, token.find_last_not_of(" \t\r\n") + 1);
  if (text == "null") return {.kind = RawKind::kNull};
  if (text != "true" && text != "false" && !is_number(text))
    throw simdjson::simdjson_error(simdjson::NUMBER_ERROR);
  return {.kind = RawKind::kLiteral, .text = text};
}

void read_field(std::optional<Slot> slot, json::value value, RawObject& object) {
  const RawValue raw = read_value(value);
  if (slot) object.set(*slot, raw.kind, raw.text);
}

void read_pairs(const Schema& schema, json::array list, RawRecord& raw) {
  for (json::value element : list) {
    std::optional<RawObject> pair;
    if (json::json_type(element.type()) == json::json_type::object) {
      pair.emplace();
      for_each_field(element.get_object(), [&](std::string_view key, json::value value) {
        read_field(input_slot(schema, key), value, *pair);
      });
    } else {
      read_value(element);
    }
    raw.too_many_pairs = raw.pairs.size() == kMaxPairs;
    if (!raw.too_many_pairs) raw.pairs.push_back(pair);
  }
}

void read_start(const Schema& schema, json::object start, RawRecord& raw) {
  for_each_field(start, [&](std::string_view key, json::value value) {
    read_field(input_slot(schema, std::string(kStartField).append(".").append(key)), value, raw.fields);
  });
}

void read_list(const Schema& schema, Slot slot, json::array list, RawRecord& raw) {
  if (slot == kPairsSlot) return read_pairs(schema, list, raw);
  std::vector<RawValue>& values = raw.lists.at(slot - kKeysSlot);
  for (json::value element : list) {
    const RawValue value = read_value(element);
    if (values.size() <= kMaxKeys) values.push_back(value);
  }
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

JsonParser::JsonParser(const Schema& schema) : state_(new State{schema, json::parser(), {}}) {}
JsonParser::~JsonParser() = default;

Record JsonParser::parse_record(std::string_view text) {
  const Schema& schema = state_->schema;
  RawRecord raw;
  try {
    json::document document = state_->open(text);
    for_each_field(document.get_object(), [&](std::string_view key, json::value value) {
      const std::optional<Slot> slot = record_slot(schema, key);
      if (slot && is_list(*slot) && json::json_type(value.type()) == json::json_type::array) {
        read_list(schema, *slot, value.get_array(), raw);
        raw.fields.set(*slot, RawKind::kList);
      } else if (slot == kStartSlot && json::json_type(value.type()) == json::json_type::object) {
        read_start(schema, value.get_object(), raw);
        raw.fields.set(*slot, RawKind::kObject);
      } else {
        read_field(slot, value, raw.fields);
      }
    });
    if (RawValue& id = raw.fields.values[kIdSlot]; id.kind == RawKind::kList || id.kind == RawKind::kObject) {
      id.text = text.substr(id.text.data() - state_->padded.data());
      id.text = id.text.substr(0, value_length(id.text));
    }
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    return unreadable(Reason::kBadRecord,
                      is_utf8(text) ? "not valid JSON" : "not UTF-8; save the file as UTF-8");
  }
  return bind_fields(schema, raw);
}

RawKind JsonParser::parse_cell(std::string_view text, Slot slot, RawRecord& raw) {
  text = trim(text);
  if (text.empty()) return RawKind::kNull;
  if (value_length(text) != text.size()) return RawKind::kText;
  try {
    json::document document = state_->open(text);
    if (slot == kStartSlot) {
      read_start(state_->schema, document.get_object(), raw);
    } else {
      read_list(state_->schema, slot, document.get_array(), raw);
    }
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    return RawKind::kText;
  }
  return slot == kStartSlot ? RawKind::kObject : RawKind::kList;
}

}  // namespace pairslice::host
