// The part of JsonReader that streams through the objects which only hold records: an API's `data` or
// `result`, and those on the path of --records.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/io/json_reader.hpp"
#include "host/io/json_scanner.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

// An object with `data` is a record if one of its fields starts within this many bytes.
constexpr std::size_t kWrapperLookAhead = std::size_t{4} << 20;
constexpr std::size_t kLongestKey = 256;
constexpr std::size_t kLongestGap = 4096;
constexpr const char* kBrokenWrapper = "not valid JSON: the object around the records is broken or cut short";

}  // namespace

std::size_t JsonReader::after_space(std::size_t offset) {
  const std::size_t limit = offset + kLongestGap;
  const auto is_space = [&](int c) { return is_blank(c) || (is_line_break(c) && layout_ != Layout::kLines); };
  while (offset < limit && is_space(stream_.peek(offset))) ++offset;
  return offset;
}

std::optional<JsonReader::Member> JsonReader::member_at(std::size_t offset) {
  if (stream_.peek(offset) != '"') return std::nullopt;
  Member member;
  for (int c = stream_.peek(++offset); c != '"'; c = stream_.peek(++offset)) {
    if (ends_line(c) || member.name.size() == kLongestKey) return std::nullopt;
    member.name += static_cast<char>(c);
    if (c == '\\') ++offset;
  }
  offset = after_space(offset + 1);
  if (stream_.peek(offset) != ':') return std::nullopt;
  member.value = after_space(offset + 1);
  return member;
}

bool JsonReader::holds_records(const Member& member, bool by_path) {
  if (by_path ? !names_field(member.name, path_[path_step()]) : !names_wrapper(schema_, member.name))
    return false;
  const int open = stream_.peek(member.value);
  return open == '{' || open == '[';
}

// An escape might spell a field's name.
bool JsonReader::is_field(const Member& member) const {
  if (member.name.find('\\') != std::string::npos) return true;
  if (schema_.bind == nullptr) return marks_record(schema_, member.name);
  const std::optional<Slot> slot = input_slot(schema_, member.name);
  return slot && schema_.inputs[*slot - kInputSlot].picks_form;
}

std::size_t JsonReader::path_step() const {
  return std::ranges::count_if(wrappers_,
                               [](const Wrapper& wrapper) { return wrapper.by_path && wrapper.open; });
}

// Looks through the object's names without consuming it. Most records show themselves by their first.
JsonReader::Holds JsonReader::probe() {
  const bool seeks = path_step() < path_.size();
  Holds holds = Holds::kNothing;
  bool one_line = true;
  JsonScanner scanner;
  for (std::size_t at = 0; at < (holds == Holds::kNothing && !seeks ? kMaxRecordBytes : kWrapperLookAhead);
       ++at) {
    if (scanner.in_plain_text()) at += stream_.plain_run(at, '"', '\\').size();
    if (!one_line && !scanner.in_string() && at_comment(at)) at = stream_.line_end(at);
    const int c = stream_.peek(at);
    if (is_line_break(c) && layout_ == Layout::kLines) break;
    one_line = one_line && !is_line_break(c);
    if (const auto member = c == '"' && scanner.awaits_outer_name() ? member_at(at) : std::nullopt) {
      if (seeks && holds_records(*member, true)) return Holds::kPath;
      if (!seeks && schema_.bind == nullptr && is_field(*member)) return Holds::kNothing;
      // A list of numbers is a byte string, and makes no wrapper.
      if (holds_records(*member, false) &&
          !is_digit(static_cast<char>(stream_.peek(after_space(member->value + 1)))))
        holds = Holds::kData;
      if (holds == Holds::kData && !seeks && schema_.bind != nullptr) break;
    }
    if (scanner.feed(c) != JsonScanner::Step::kMore) break;
    if (scanner.too_deep()) return Holds::kNothing;
  }
  return seeks && holds == Holds::kNothing ? Holds::kPath : holds;
}

bool JsonReader::open_wrapper() {
  if (stream_.peek() != '{' || is_wary() || wrappers_.size() == JsonScanner::kMaxDepth) return false;
  const Holds holds = probe();
  if (holds == Holds::kNothing) return false;
  wrappers_.push_back({.line = stream_.line(),
                       .by_path = holds == Holds::kPath,
                       .in_array = std::exchange(in_array_, false)});
  awaits_object_ = false;
  ++counts_.wrappers;
  stream_.consume(1);
  return true;
}

void JsonReader::leave_wrapper() {
  in_array_ = wrappers_.back().in_array;
  wrappers_.pop_back();
}

void JsonReader::leave_all_wrappers() {
  wrappers_.clear();
  in_array_ = false;
}

void JsonReader::refuse_wrapper(Fault fault) {
  pending_ = {.line = stream_.line(), .fault = std::move(fault)};
}

// What follows is read as if it stood outside.
void JsonReader::break_wrapper() {
  refuse_wrapper({.detail = kBrokenWrapper});
  const int c = stream_.peek();
  c == kEnd || (is_line_break(c) && layout_ == Layout::kLines) ? leave_all_wrappers() : leave_wrapper();
}

void JsonReader::close_wrapper() {
  const Wrapper wrapper = wrappers_.back();
  stream_.consume(1);
  leave_wrapper();
  if (!wrapper.held && !wrapper.by_path) refuse_wrapper({.detail = kBrokenWrapper});
  if (!wrapper.held && wrapper.by_path) {
    pending_ = {.line = wrapper.line,
                .fault = Fault{Reason::kMissingField, path_.at(path_step()), 0,
                               fmt::format("no list or object is here for --records; the names here are: {}",
                                           wrapper.names)}};
  }
  if (layout_ == Layout::kUnknown && wrappers_.empty())
    layout_ = stream_.line() == wrapper.line ? Layout::kLines : Layout::kFree;
}

// Passes over a value of any size, up to the comma or brace after it. Returns false if it is broken.
bool JsonReader::skip_value() {
  JsonScanner scanner;
  for (const char c : std::string_view("{\"\":")) scanner.feed(c);
  while (true) {
    if (scanner.in_plain_text()) stream_.consume(stream_.plain_run(0, '"', '\\').size());
    if (!scanner.in_string() && at_comment(0) && !skip_comment()) return false;
    const int c = stream_.peek();
    if (scanner.depth() == 1 && !scanner.in_string() && (c == ',' || c == '}')) return true;
    if ((is_line_break(c) && layout_ == Layout::kLines) || scanner.feed(c) != JsonScanner::Step::kMore)
      return false;
    stream_.consume(1);
  }
}

void JsonReader::enter_member(const Member& member) {
  stream_.consume(member.value);
  Wrapper& wrapper = wrappers_.back();
  wrapper.held = wrapper.open = true;
  const std::size_t first = after_space(1);
  in_array_ = stream_.peek() == '[';
  if (stream_.peek(first) == (in_array_ ? ']' : '}')) {
    ++counts_.empty_wrappers;
    in_array_ = false;
    stream_.consume(first + 1);
  } else if (in_array_) {
    stream_.consume(1);
  } else {
    awaits_object_ = true;
  }
}

void JsonReader::read_member() {
  Wrapper& wrapper = wrappers_.back();
  wrapper.open = false;
  if (stream_.peek() == '}') return close_wrapper();
  const std::optional<Member> member = member_at(0);
  if (!member) return break_wrapper();
  if (holds_records(*member, wrapper.by_path)) return enter_member(*member);
  if (wrapper.names.size() < kLongestKey)
    wrapper.names += (wrapper.names.empty() ? "" : ", ") + to_utf8(member->name);
  if (path_step() == path_.size() && is_field(*member))
    refuse_wrapper({.detail = "an object has both records inside it and a field of its own"});
  stream_.consume(member->value);
  if (!skip_value()) break_wrapper();
}

}  // namespace pairslice::host
