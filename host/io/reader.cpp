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
  return schema.listed ? 1 : std::ranges::count(schema.inputs, false, &FieldSpec::optional);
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
  for (std::string cell : row.cells) {
    cell = std::string(trim(cell));
    std::ranges::replace(cell, ' ', '_');  // "Message Text"
    const std::optional<Slot> slot = record_slot(schema, cell);
    header.layout.columns.push_back(slot);
    if (!cell.empty()) header.layout.named = header.layout.columns.size();
    header.layout.json.push_back(slot &&
                                 (is_list(*slot) || is_object(schema, *slot) || is_subtree(schema, *slot)));
    if (!slot || slot == kIdSlot) continue;
    if (*slot < kInputSlot) named.insert(usual_slot(schema, *slot));
    for (Slot own = kInputSlot; const FieldSpec& input : schema.inputs) {
      const bool is_member = is_object(schema, *slot) && input.object() == slot_name(schema, *slot);
      if (!input.optional && (own == slot || is_member)) named.insert(own);
      ++own;
    }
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
      if (header.fields == required_fields(schema)) return header;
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
    if (!input.optional) wanted.push_back(input.name);
  }
  if (schema.listed) wanted = {kPairsField};
  throw IoError(fmt::format("found {}no CSV header with the columns {}",
                            json_allowed ? "no JSON record, and " : "", fmt::join(wanted, ", ")));
}

}  // namespace

std::unique_ptr<Reader> open_reader(TextStream& stream, const Schema& schema, InputFormat format) {
  using enum JsonReader::Layout;
  const bool is_json = format == InputFormat::kJsonLines || format == InputFormat::kJson;
  if (const std::optional<Header> header =
          is_json ? std::nullopt : sniff(stream, schema, format == InputFormat::kAuto))
    return std::make_unique<CsvReader>(stream, std::make_shared<Dialect>(Dialect{schema, header->layout}),
                                       *header);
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
