#include "host/io/comment.hpp"

#include <algorithm>

#include "host/io/json_scanner.hpp"
#include "host/io/slots.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

// The name that stands in quotes at the start of `text`, if a colon follows.
std::string_view name_at(std::string_view text) {
  if (!text.starts_with('"')) return {};
  text.remove_prefix(1);
  const std::string_view name = take_until(text, "\"");
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.starts_with(':') ? name : "";
}

// An id alone makes no record, since notes have those too.
bool holds_record(std::string_view text, const Schema& schema) {
  for (std::size_t at = text.find('"', text.find('{')); at != std::string_view::npos;
       at = text.find('"', at + 1)) {
    if (marks_record(schema, name_at(text.substr(at)))) return true;
  }
  return false;
}

// A record on several lines is counted by the line of its last required field.
bool is_last_field(std::optional<Slot> slot, const Schema& schema) {
  const auto required = std::ranges::count(schema.inputs, false, &FieldSpec::optional);
  const Slot last = schema.listed ? kPairsSlot : kInputSlot + required - 1;
  return slot && usual_slot(schema, *slot) == last;
}

}  // namespace

Comment classify_comment(std::string_view line, const Schema& schema) {
  line.remove_prefix(std::min(line.find_first_not_of("#/, \t"), line.size()));
  std::size_t value_end = 0;
  JsonScanner scanner;
  for (auto step = JsonScanner::Step::kMore; step == JsonScanner::Step::kMore && value_end < line.size();) {
    step = scanner.feed(static_cast<unsigned char>(line[value_end]));
    value_end += step == JsonScanner::Step::kBroken ? 0 : 1;
  }
  if (holds_record(line.substr(value_end), schema)) return Comment::kHidesRecord;
  const bool commented_out =
      holds_record(line, schema) || is_last_field(record_slot(schema, name_at(line)), schema);
  return commented_out ? Comment::kCommentedOut : Comment::kText;
}

}  // namespace pairslice::host
