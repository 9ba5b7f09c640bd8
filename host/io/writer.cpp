#include "host/io/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

struct OutputCell {
  enum class Kind : std::uint8_t {
    kAbsent,  // left out of JSON, and empty in CSV
    kText,    // may come from the user
    kPlain,   // a string that needs no escapes
    kJson,
  };

  std::string_view name;
  Kind kind;
  std::string value;
};

using Kind = OutputCell::Kind;
using Cells = std::vector<OutputCell>;

OutputCell text_cell(std::string_view name, std::string_view value) {
  return {name, value.empty() ? Kind::kAbsent : Kind::kText, std::string(value)};
}

OutputCell number_cell(std::string_view name, std::uint64_t value) {
  return {name, value == 0 ? Kind::kAbsent : Kind::kJson, std::to_string(value)};
}

OutputCell value_cell(const FieldSpec& field, const std::vector<Bytes>& values, std::size_t index) {
  const std::string_view name = field.name;
  if (index >= values.size()) return {name, Kind::kAbsent, {}};
  const std::span value(values[index]);
  if (field.optional && value.empty()) return {name, Kind::kAbsent, {}};
  if (field.type == FieldType::kText || field.type == FieldType::kJson)
    return {name,
            value.empty()                    ? Kind::kAbsent
            : field.type == FieldType::kText ? Kind::kText
                                             : Kind::kJson,
            {value.begin(), value.end()}};
  if (field.type == FieldType::kNumber) return {name, Kind::kJson, std::to_string(from_big_endian(value))};
  if (field.type == FieldType::kCoordinates) {
    return {name, Kind::kJson,
            fmt::format(R"({{"x":"{}","y":"{}"}})", to_hex_number(value.first(value.size() / 2)),
                        to_hex_number(value.last(value.size() / 2)))};
  }
  OutputCell cell{name, Kind::kPlain, {}};
  append_hex(cell.value, value);
  return cell;
}

void append_json(std::string& out, const Cells& cells) {
  out += '{';
  for (const char* separator = ""; const OutputCell& cell : cells) {
    if (cell.kind == Kind::kAbsent) continue;
    out.append(separator).append("\"").append(cell.name).append("\":");
    separator = ",";
    if (cell.kind == Kind::kText) append_json_string(out, cell.value);
    if (cell.kind == Kind::kPlain) out.append("\"").append(cell.value).append("\"");
    if (cell.kind == Kind::kJson) out += cell.value;
  }
  out += '}';
}

// A spreadsheet runs a cell that starts with = + - or @ as a formula, and a leading ' keeps it text. One that
// splits at semicolons finds cells inside ours, since it takes our quotes for text. Tabs and line breaks are
// escaped with the other controls.
std::string as_inert_text(std::string_view value) {
  std::string text;
  std::size_t start = 0;  // of a cell that has had only spaces and quotes so far
  for (const char c : escape_controls(value)) {
    if (start != std::string::npos && std::string_view("=+-@").find(c) != std::string_view::npos)
      text.insert(start, 1, '\'');
    text += c;
    if (c != ' ' && c != '"') start = c == ';' ? text.size() : std::string::npos;
  }
  return text;
}

void append_csv(std::string& out, const OutputCell& cell) {
  if (cell.kind == Kind::kPlain) out += cell.value;
  if (cell.kind == Kind::kAbsent || cell.kind == Kind::kPlain) return;
  const std::string value = cell.kind == Kind::kText ? as_inert_text(cell.value) : cell.value;
  const bool quoted =
      value.find_first_of(",;\"") != std::string::npos || cell.value.starts_with(' ') || value.ends_with(' ');
  if (quoted) out += '"';
  for (const char c : value) out.append(c == '"' ? 2 : 1, c);
  if (quoted) out += '"';
}

void add_status(Cells& cells, const Result& result) {
  const Fault fault = result.fault.value_or(Fault{});
  cells.push_back({"status", Kind::kPlain, std::string(to_string(result.status))});
  cells.push_back(text_cell("field", result.fault ? fault.field : result.field));
  cells.push_back(number_cell("pair", fault.pair));
  cells.push_back(text_cell("reason", result.fault ? to_string(fault.reason) : ""));
  cells.push_back(text_cell("detail", result.fault ? fault.detail : result.detail));
}

// A sample is a record of `schema`, with the result that it should get.
Cells sample_cells(const Schema& schema, const Result& result) {
  const auto inputs_from = [&](std::size_t first) {
    Cells cells;
    for (const FieldSpec& input : schema.inputs) cells.push_back(value_cell(input, result.values, first++));
    return cells;
  };
  Cells cells = inputs_from(0);
  if (schema.listed) {
    std::string list = "[";
    for (std::size_t first = 0; first < result.values.size(); first += schema.inputs.size()) {
      if (first != 0) list += ',';
      append_json(list, inputs_from(first));
    }
    cells = {{kPairsField, Kind::kJson, list + "]"}};
  }
  cells.insert(cells.begin(), text_cell(kIdField, fmt::format("sample-{}", result.origin.record)));

  Cells expected;
  add_status(expected, result);
  for (std::size_t index = schema.inputs.size(); const FieldSpec& output : schema.outputs) {
    expected.push_back(value_cell(output, result.values, index++));
  }
  cells.push_back({"expect", Kind::kJson, {}});
  append_json(cells.back().value, expected);
  return cells;
}

void add_place(Cells& cells, const Origin& origin, bool with_file) {
  cells.push_back(number_cell("record", origin.record));
  if (with_file) cells.push_back(text_cell("file", origin.file));
  cells.push_back(number_cell("line", origin.line));
}

void add_verdict(Cells& cells, const Result& result) {
  const std::optional<std::string>& id = result.origin.id;
  cells.push_back({kIdField, id ? Kind::kText : Kind::kAbsent, id.value_or("")});
  add_status(cells, result);
}

void add_values(Cells& cells, const Schema& schema, const Result& result) {
  for (std::size_t index = 0; const FieldSpec& output : schema.outputs) {
    cells.push_back(value_cell(output, result.values, index++));
  }
}

// CSV has a column for each path, and JSON one object.
void add_kept(Cells& cells, const Schema& schema, const Origin& origin, OutputFormat format) {
  std::string object;
  for (std::size_t i = 0; i < schema.reading.keeps.size(); ++i) {
    const std::optional<std::string> text = i < origin.kept.size() ? origin.kept[i] : std::nullopt;
    if (format == OutputFormat::kCsv) {
      cells.push_back(text_cell({}, text.value_or("")));
    } else if (text) {
      append_json_string(object += object.empty() ? '{' : ',', schema.reading.keeps[i].text);
      append_json_string(object += ':', *text);
    }
  }
  if (!object.empty()) cells.push_back({"keep", Kind::kJson, object + "}"});
}

// The same names in the same order for every result of a schema.
Cells cells_of(const Schema& schema, const Result& result, bool with_file) {
  if (schema.sampled) return sample_cells(*schema.sampled, result);
  constexpr std::size_t kMostCells = 12;
  Cells cells;
  cells.reserve(kMostCells);
  if (!schema.values_only) {
    add_place(cells, result.origin, with_file);
    add_verdict(cells, result);
  }
  add_values(cells, schema, result);
  return cells;
}

void append_row(std::string& out, const Cells& cells, OutputFormat format) {
  if (format == OutputFormat::kJsonLines) {
    append_json(out, cells);
    out += '\n';
    return;
  }
  for (const OutputCell& cell : cells) {
    append_csv(out, cell);
    out += ',';
  }
  out.back() = '\n';
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  const std::size_t start = out.size();
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    out += c;
  }
  if (std::ranges::any_of(text, [](unsigned char c) { return c < 0x20 || c >= 0x7F; }))
    out.replace(start, std::string::npos, escape_controls(std::string_view(out).substr(start)));
  out += '"';
}

std::string ResultWriter::header() const {
  if (format_ != OutputFormat::kCsv) return {};
  std::string row;
  for (const OutputCell& cell : cells_of(*schema_, Result{}, with_file_)) row.append(cell.name).append(",");
  for (const Path& path : schema_->reading.keeps) {
    append_csv(row, text_cell({}, "keep." + path.text));
    row += ',';
  }
  row.back() = '\n';
  return row;
}

void ResultWriter::append(std::string& out, const Result& result) const {
  Cells cells = cells_of(*schema_, result, with_file_);
  add_kept(cells, *schema_, result.origin, format_);
  append_row(out, cells, format_);
}

// A row without its end.
void ResultWriter::append_place(std::string& out, const Origin& origin) const {
  Cells cells;
  add_place(cells, origin, with_file_);
  append_row(out, cells, format_);
  if (format_ == OutputFormat::kJsonLines) out.pop_back();
  out.back() = ',';
}

// A row without its start.
void ResultWriter::append_rest(std::string& out, const Result& result) const {
  Cells cells;
  add_verdict(cells, result);
  add_values(cells, *schema_, result);
  add_kept(cells, *schema_, result.origin, format_);
  const std::size_t start = out.size();
  append_row(out, cells, format_);
  if (format_ == OutputFormat::kJsonLines) out.erase(start, 1);
}

}  // namespace pairslice::host
