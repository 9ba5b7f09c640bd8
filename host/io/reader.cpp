#include "host/io/reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "host/io/comment.hpp"
#include "host/io/csv_reader.hpp"
#include "host/io/json_reader.hpp"
#include "host/util/hex.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

constexpr std::size_t kSniffBytes = std::size_t{1} << 20;
constexpr std::size_t kHeaderBytes = std::size_t{64} << 10;
// A line that names only some of the fields may be a title, so this many more are searched for a better one.
constexpr std::size_t kTitleLines = 20;

constexpr std::array kDelimiters{',', ';', '\t', '|'};

struct Header : CsvHeader {
  CsvLayout layout;
  std::size_t fields = 0;  // how many of those that a record needs it names
};

// For each delimiter, the position up to which a line that is no header has run on. No cell before it may run
// over a line break, which keeps time linear.
using Overruns = std::array<std::uint64_t, kDelimiters.size()>;

std::size_t required_fields(const Schema& schema) {
  if (schema.usual_inputs != 0) return schema.usual_inputs;
  return schema.listed ? 1 : std::ranges::count(schema.inputs, false, &FieldSpec::optional);
}

// The required fields that a value for the slot gives.
void note_fields(const Schema& schema, Slot slot, std::set<Slot>& named) {
  if (slot != kIdSlot && slot < kInputSlot) named.insert(usual_slot(schema, slot));
  for (Slot own = kInputSlot; const FieldSpec& input : schema.inputs) {
    const bool is_member = is_object(schema, slot) && input.object() == slot_name(schema, slot);
    if (!input.optional && (own == slot || is_member)) named.insert(own);
    ++own;
  }
}

// --field comes first, then a field's own name, and then an alias.
std::optional<Slot> column_slot(const Schema& schema, const std::vector<std::string>& header,
                                const std::string& name) {
  for (const auto& [slot, path] : schema.reading.fields) {
    if (names_field(name, path.text)) return slot;
  }
  const std::optional<Slot> slot = record_slot(schema, name);
  if (!slot || schema.reading.fields.contains(*slot)) return std::nullopt;
  const bool is_packed = schema.unpack != nullptr && *slot == kInputSlot + schema.inputs.size() - 1;
  const auto is_rival = [&](const std::string& other) {
    return is_packed ? record_slot(schema, other) == kInputSlot
                     : record_slot(schema, other) == slot && !is_alias(schema, *slot, other);
  };
  return (is_packed || is_alias(schema, *slot, name)) && std::ranges::any_of(header, is_rival) ? std::nullopt
                                                                                               : slot;
}

Header read_header(TextStream& stream, std::size_t offset, const Schema& schema, char delimiter,
                   std::uint64_t& overrun) {
  const std::uint64_t base = stream.position();
  Header header{{.start = base + offset}, {delimiter}};
  if (stream.matches(offset, kCodeFence)) offset += kCodeFence.size();
  const CsvRow row =
      scan_csv_row(stream, offset, header.layout, offset + kHeaderBytes, header.start >= overrun);
  overrun = std::max(overrun, base + row.last_line);
  if (row.flaw != CsvRow::Flaw::kNone) return header;
  std::set<Slot> named;
  CsvLayout& layout = header.layout;
  for (const std::string& cell : row.cells) layout.names.push_back(to_utf8(trim(cell)));
  for (std::string name : layout.names) {
    const std::optional<Slot> slot = column_slot(schema, layout.names, name);
    layout.columns.push_back(slot);
    if (!name.empty()) layout.named = layout.columns.size();
    layout.json.push_back(slot && holds_json(schema, *slot));
    if (!slot) continue;
    note_fields(schema, *slot, named);
    // A packed record counts as one field, so that a title with that word yields to a fuller header.
    if (schema.unpack != nullptr && *slot == kInputSlot + schema.inputs.size() - 1) named.insert(kInputSlot);
    std::ranges::replace(name, ' ', '_');
    layout.respelled = layout.respelled || !names(name, slot_name(schema, *slot));
  }
  for (const auto& set : schema.reading.sets) {
    if (!named.empty()) note_fields(schema, set.first, named);
  }
  for (const Path& path : schema.reading.keeps) {
    const auto is_kept = [&](const std::string& name) { return names_field(name, path.text); };
    layout.kept.push_back(std::ranges::find_if(layout.names, is_kept) - layout.names.begin());
  }
  // An empty cell past the header could be the end of an unquoted text, or of a row that has joined this one.
  header.layout.padded = header.layout.columns.back() != kTextSlot && !schema.has_secret();
  header.end = base + row.end;
  header.fields = named.size();
  return header;
}

// A line that starts with # is a comment, unless # is the whole name of its first column.
Header best_header(TextStream& stream, std::size_t offset, const Schema& schema, Overruns& overruns) {
  const std::size_t first = stream.after_blanks(offset, kSniffBytes);
  Header best;
  for (std::size_t i = 0; i < kDelimiters.size(); ++i) {
    const char delimiter = kDelimiters[i];
    if (stream.peek(first) == '#' && stream.peek(first + 1) != delimiter) continue;
    Header header = read_header(stream, offset, schema, delimiter, overruns[i]);
    const auto rank = [](const Header& h) { return std::tuple(h.fields, h.layout.columns.size()); };
    if (rank(header) > rank(best)) best = std::move(header);
  }
  return best;
}

// Whether no reader would have anything to say about this blank line or comment.
bool is_idle(std::string_view line, const Schema& schema) {
  return line.size() < kSniffBytes && !has_long_hex(line) && classify_comment(line, schema) == Comment::kText;
}

// A tenth of random bytes are control codes that no text has, and SSZ has many zeros besides. More than the
// first line is waited for only if that line is no text.
void refuse_unknown_binary(TextStream& stream) {
  constexpr std::size_t kHead = 512;
  const auto is_control = [](unsigned char c) { return c < 0x20 && (c < '\t' || c > '\r') && c != 0x1B; };
  const std::string_view line = stream.view(stream.line_end(0, kHead));
  if (is_utf8(line) && std::ranges::none_of(line, is_control)) return;
  stream.peek(kHead);
  const std::string_view head = stream.view(kHead);
  const auto controls = std::ranges::count_if(head, is_control);
  if (controls > 3 && 20 * controls > std::ssize(head) && !has_long_hex(head))
    throw IoError("this is a binary file, such as SSZ; ask for JSON, or export it as JSON or CSV");
}

// Returns the CSV header, or nothing for JSON and for input with nothing to read.
std::optional<Header> sniff(TextStream& stream, const Schema& schema, bool json_allowed) {
  Header best;
  std::size_t lines_after_best = 0;
  bool has_text = false;
  bool maybe_json = false;
  bool fenced = false;
  Overruns overruns{};
  for (std::size_t offset = 0; offset < kSniffBytes && stream.peek(offset) != kEnd;) {
    const std::size_t first = stream.after_blanks(offset, kSniffBytes);
    const int c = stream.peek(first);
    if (!ends_line(c)) {
      if (json_allowed && starts_json(stream, after_fence(stream, first))) return std::nullopt;
      Header header = best_header(stream, offset, schema, overruns);
      fenced = fenced || stream.matches(first, kCodeFence);
      header.layout.fenced = fenced;
      if (header.fields >= required_fields(schema)) return header;
      if (header.fields > best.fields) best = std::move(header);
      if (best.fields != 0 && ++lines_after_best > kTitleLines) break;
    }
    const bool skippable = (ends_line(c) || c == '#') && first < kSniffBytes;
    if (skippable && offset == 0 &&
        is_idle(stream.rest_of_line(first, kSniffBytes),
                schema)) {  // consumed, so that any number of them may come first
      stream.consume_line();
      stream.consume(1);
      continue;
    }
    const std::size_t end = stream.line_end(offset, kSniffBytes);
    has_text = has_text || !skippable;
    maybe_json = maybe_json || c == '{' || c == '[' || end - offset > kSniffBytes / 2;
    offset = end + 1;
  }
  if (best.fields != 0) return best;
  if (!has_text || (json_allowed && maybe_json)) return std::nullopt;

  std::vector<std::string_view> wanted;
  for (const FieldSpec& input : schema.inputs) {
    if (!input.optional && wanted.size() < required_fields(schema)) wanted.push_back(input.name);
  }
  if (schema.listed) wanted = {kPairsField};
  throw IoError(
      fmt::format("found {}no CSV header with the columns {}; --field NAME=COLUMN reads other names",
                  json_allowed ? "no JSON record, and " : "", fmt::join(wanted, ", ")));
}

}  // namespace

std::unique_ptr<Reader> open_reader(TextStream& stream, const Schema& schema, InputFormat format) {
  using enum JsonReader::Layout;
  refuse_unknown_binary(stream);
  const bool is_json = format == InputFormat::kJsonLines || format == InputFormat::kJson;
  if (const std::optional<Header> header =
          is_json ? std::nullopt : sniff(stream, schema, format == InputFormat::kAuto)) {
    if (!schema.reading.records.steps.empty()) throw IoError("this is CSV, and --records is for JSON");
    return std::make_unique<CsvReader>(stream, std::make_shared<Dialect>(Dialect{schema, header->layout}),
                                       *header);
  }
  return std::make_unique<JsonReader>(stream, std::make_shared<Dialect>(Dialect{schema}),
                                      !is_json                       ? kUnknown
                                      : format == InputFormat::kJson ? kFree
                                                                     : kLines);
}

std::unique_ptr<Reader> open_lines(TextStream& stream, std::shared_ptr<const Dialect> dialect) {
  if (dialect->csv) return std::make_unique<CsvReader>(stream, std::move(dialect), CsvHeader{});
  return std::make_unique<JsonReader>(stream, std::move(dialect), JsonReader::Layout::kLines);
}

}  // namespace pairslice::host
