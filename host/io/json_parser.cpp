// simdjson's On-Demand interface keeps numbers as written, so an id or an unknown field may be of any size.
// It checks only what is visited, so every value is.
#include "host/io/json_parser.hpp"

#include <simdjson.h>

#include <charconv>

#include "host/io/json_scanner.hpp"
#include "host/io/text_stream.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

namespace json = simdjson::ondemand;

// RFC 8259, section 6.
bool is_number(std::string_view text) {
  if (!text.empty() && text[0] != '0' && std::ranges::all_of(text, is_digit)) return true;
  const auto skip = [&](std::string_view any_of) {
    const bool found = !text.empty() && any_of.find(text.front()) != std::string_view::npos;
    text.remove_prefix(found ? 1 : 0);
    return found;
  };
  const auto digits = [&] {
    const auto count = std::ranges::find_if_not(text, is_digit) - text.begin();
    text.remove_prefix(count);
    return count != 0;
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

// The first escape in a JSON string that is half of a surrogate pair, as Python writes for text that was cut.
// simdjson refuses those. `text` starts after the opening quote, and the rest must be valid.
std::string_view lone_surrogate(const char* text) {
  constexpr std::size_t kLength = 6;
  const auto unit = [](const char* at) {
    unsigned code = 0;
    const bool valid =
        at[0] == '\\' && at[1] == 'u' && std::from_chars(at + 2, at + kLength, code, 16).ptr == at + kLength;
    return valid ? std::optional(code & 0xFC00) : std::nullopt;
  };
  std::string_view found;
  for (; *text != '"'; ++text) {
    if (*text != '\\') continue;
    if (unit(text) == 0xD800 && unit(text + kLength) == 0xDC00) {
      text += kLength;
    } else if (unit(text) == 0xD800 || unit(text) == 0xDC00) {
      if (found.empty()) found = {text, kLength};
    } else if (!unit(text) && std::string_view("\"\\/bfnrt").find(text[1]) == std::string_view::npos) {
      throw simdjson::simdjson_error(simdjson::STRING_ERROR);
    }
    ++text;
  }
  return found;
}

template <class Visit>
void for_each_field(json::object object, const Visit& visit) {
  for (json::field entry : object) {
    const char* const written = entry.key().raw();
    std::string_view key;
    if (entry.unescaped_key().get(key) != simdjson::SUCCESS) key = lone_surrogate(written);
    visit(key, entry.value());
  }
}

// Checks `value` and all that it holds. Throws simdjson_error. The text of a list or object is its bracket.
RawValue read_value(json::value value) {
  const json::json_type type = value.type();
  const std::string_view token = value.raw_json_token();
  if (type == json::json_type::string) {
    if (std::string_view text; value.get_string().get(text) == simdjson::SUCCESS)
      return {.kind = RawKind::kText, .text = text};
    return {.kind = RawKind::kLoneSurrogate, .text = lone_surrogate(token.data() + 1)};
  }
  if (type == json::json_type::object) {
    for_each_field(value.get_object(),
                   [](std::string_view /*key*/, json::value inner) { read_value(inner); });
    return {.kind = RawKind::kObject, .text = token};
  }
  if (type == json::json_type::array) {
    for (json::value inner : value.get_array()) read_value(inner);
    return {.kind = RawKind::kList, .text = token};
  }
  std::string_view text = token;
  while (!text.empty() && (is_blank(text.back()) || is_line_break(text.back()))) text.remove_suffix(1);
  if (text == "null") return {.kind = RawKind::kNull};
  if (text != "true" && text != "false" && !is_number(text))
    throw simdjson::simdjson_error(simdjson::NUMBER_ERROR);
  return {.kind = RawKind::kLiteral, .text = text};
}

// Puts the values of a document into a record's slots.
class SlotFiller {
 public:
  SlotFiller(const Schema& schema, std::string_view document, RawRecord& raw)
      : schema_(schema), document_(document), raw_(raw) {}

  void read_record_field(std::optional<Slot> slot, json::value value) {
    const json::json_type type = value.type();
    if (slot && is_list(*slot) && type == json::json_type::array) {
      read_list(*slot, value.get_array());
      raw_.fields.set(*slot, RawKind::kList);
    } else if (slot && is_object(schema_, *slot) && type == json::json_type::object) {
      read_members(*slot, value.get_object());
      raw_.fields.set(*slot, RawKind::kObject);
    } else {
      read_field(slot, value, raw_.fields);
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
  // A subtree keeps its text as it was written, and so does an id that is a list or an object.
  void read_field(std::optional<Slot> slot, json::value value, RawObject& object) {
    const bool subtree = slot && is_subtree(schema_, *slot);
    const std::string_view token = subtree ? value.raw_json_token() : "";
    RawValue raw = read_value(value);
    if (!slot) return;
    if ((raw.kind == RawKind::kList || raw.kind == RawKind::kObject) && (subtree || slot == kIdSlot)) {
      raw.text = document_.substr(raw.text.data() - document_.data());
      raw.text = raw.text.substr(0, value_length(raw.text));
    } else if (subtree) {
      raw.text = trim(token);
    }
    object.set(*slot, subtree && raw.kind != RawKind::kNull ? RawKind::kSubtree : raw.kind, raw.text);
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
  std::string_view document_;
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

Record JsonParser::parse_record(std::string_view text) {
  const Schema& schema = state_->schema;
  RawRecord raw(schema);
  try {
    json::document document = state_->open(text);
    SlotFiller filler(schema, state_->padded, raw);
    for_each_field(document.get_object(), [&](std::string_view key, json::value value) {
      filler.read_record_field(record_slot(schema, key), value);
    });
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
  const Schema& schema = state_->schema;
  // A subtree may be a string or a number too, so it is read as the element of a list.
  const std::string wrapped = is_subtree(schema, slot) ? "[" + std::string(text) + "]" : "";
  if (!wrapped.empty()) text = wrapped;
  if (value_length(text) != text.size()) return RawKind::kText;
  try {
    json::document document = state_->open(text);
    if (!wrapped.empty()) return holds_one_value(document.get_array()) ? RawKind::kSubtree : RawKind::kText;
    SlotFiller filler(schema, state_->padded, raw);
    is_list(slot) ? filler.read_list(slot, document.get_array())
                  : filler.read_members(slot, document.get_object());
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    return RawKind::kText;
  }
  return is_list(slot) ? RawKind::kList : RawKind::kObject;
}

}  // namespace pairslice::host
