#include "host/formats/reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bitset>
#include <tuple>

#include "host/formats/csv_reader.hpp"
#include "host/formats/json_reader.hpp"
#include "host/formats/text.hpp"

namespace pairslice::host {
namespace {

constexpr std::size_t kSniffBytes = std::size_t{1} << 20;
constexpr std::size_t kHeaderBytes = std::size_t{64} << 10;
// A line that names only some of the fields may be a title, so this many more are searched for a better one.
constexpr std::size_t kTitleLines = 20;

struct Header {
  CsvLayout layout;
  std::size_t end = 0;
  std::size_t fields = 0;  // how many of those that a record needs it names
};

std::size_t required_fields(const Schema& schema) {
  return schema.listed ? 1 : std::ranges::count(schema.inputs, false, &FieldSpec::optional);
}

Header read_header(TextStream& stream, std::size_t offset, const Schema& schema, char delimiter) {
  Header header{.layout = {delimiter, {}}};
  const CsvRow row = scan_csv_row(stream, offset, header.layout, offset + kHeaderBytes);
  if (row.flaw != CsvRow::Flaw::kNone) return header;
  std::bitset<kSlots> named;
  for (std::string cell : row.cells) {
    cell = std::string(trim(cell));
    std::ranges::replace(cell, ' ', '_');  // "Message Text"
    const std::optional<Slot> slot = record_slot(schema, cell);
    header.layout.columns.push_back(slot);
    if (!slot || slot == kIdSlot || (*slot >= kInputSlot && schema.inputs[*slot - kInputSlot].optional))
      continue;
    if (slot == kStartSlot) {
      named.set(kInputSlot).set(kInputSlot + 1);
    } else {
      named.set(usual_slot(schema, *slot));
    }
  }
  header.end = row.end;
  header.fields = named.count();
  return header;
}

// A line that starts with # is a comment, unless # is the whole name of its first column.
Header best_header(TextStream& stream, std::size_t offset, const Schema& schema) {
  const std::size_t first = stream.after_blanks(offset, kSniffBytes);
  Header best;
  for (const char delimiter : {',', ';', '\t', '|'}) {
    if (stream.peek(first) == '#' && stream.peek(first + 1) != delimiter) continue;
    Header header = read_header(stream, offset, schema, delimiter);
    const auto rank = [](const Header& h) { return std::tuple(h.fields, h.layout.columns.size()); };
    if (rank(header) > rank(best)) best = std::move(header);
  }
  return best;
}

// Tells the start of JSON from a title such as [Export].
bool starts_json(TextStream& stream, std::size_t offset) {
  const int open = stream.peek(offset);
  if (open != '{' && open != '[') return false;
  const int next = stream.peek(stream.after_blanks(offset + 1, kSniffBytes));
  return ends_line(next) || next == '"' || next == '{' || next == (open == '{' ? '}' : ']');
}

// Returns the CSV header, or nothing for JSON and for input with nothing to read.
std::optional<Header> sniff(TextStream& stream, const Schema& schema, bool json_allowed) {
  Header best;
  std::size_t lines_after_best = 0;
  bool has_text = false;
  bool maybe_json = false;
  for (std::size_t offset = 0; offset < kSniffBytes && stream.peek(offset) != kEnd;) {
    const std::size_t first = stream.after_blanks(offset, kSniffBytes);
    const int c = stream.peek(first);
    if (!ends_line(c)) {
      if (json_allowed && starts_json(stream, first)) return std::nullopt;
      Header header = best_header(stream, offset, schema);
      if (header.fields == required_fields(schema)) return header;
      if (header.fields > best.fields) best = std::move(header);
      if (best.fields != 0 && ++lines_after_best > kTitleLines) break;
    }
    const bool skippable = (ends_line(c) || c == '#') && first < kSniffBytes;
    if (skippable && offset == 0) {  // consumed, so that any number of them may come first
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
    if (!input.optional) wanted.push_back(input.name);
  }
  if (schema.listed) wanted = {kPairsField};
  throw IoError(fmt::format("found {}no CSV header with the columns {}",
                            json_allowed ? "no JSON record, and " : "", fmt::join(wanted, ", ")));
}

}  // namespace

std::unique_ptr<Reader> open_reader(TextStream& stream, const Schema& schema, InputFormat format) {
  using Layout = JsonReader::Layout;
  if (format == InputFormat::kJsonLines) return std::make_unique<JsonReader>(stream, schema, Layout::kLines);
  if (format == InputFormat::kJson) return std::make_unique<JsonReader>(stream, schema, Layout::kFree);
  std::optional<Header> header = sniff(stream, schema, format == InputFormat::kAuto);
  if (!header) return std::make_unique<JsonReader>(stream, schema, Layout::kUnknown);
  header->layout.fenced = stream.matches(0, kCodeFence);
  stream.consume(header->end);
  return std::make_unique<CsvReader>(stream, schema, std::move(header->layout));
}

}  // namespace pairslice::host
