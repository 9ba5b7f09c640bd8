#include "host/io/csv_row.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "host/util/hex.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

constexpr std::size_t kMaxColumns = 16384;
constexpr std::string_view kLineBreaks = "\r\n";

class RowScanner {
 public:
  RowScanner(TextStream& stream, std::size_t offset, const CsvLayout& layout, std::size_t limit,
             bool may_wrap)
      : stream_(stream), layout_(layout), at_(offset), limit_(limit), may_wrap_(may_wrap) {}

  CsvRow scan() {
    const std::size_t start = at_;
    const std::size_t width = layout_.columns.empty() ? kMaxColumns : layout_.columns.size();
    row_.cells.reserve(layout_.columns.size());
    for (std::size_t column = 0;; ++column, ++at_) {
      std::string cell = scan_cell(column);
      if (at_ > limit_) row_.flaw = row_.last_line != 0 ? CsvRow::Flaw::kQuotes : CsvRow::Flaw::kTooLarge;
      if (row_.flaw != CsvRow::Flaw::kNone) break;
      if (column < width) {
        row_.cells.push_back(std::move(cell));
      } else if (!cell.empty() || !layout_.padded) {
        row_.flaw = CsvRow::Flaw::kExtraCells;
        break;
      }
      if (ends_line(peek())) break;
    }
    if (row_.flaw == CsvRow::Flaw::kNone && text_wraps_ && has_rows(stream_.view(at_).substr(start)))
      row_.flaw = CsvRow::Flaw::kJoined;
    row_.end = at_;
    return std::move(row_);
  }

 private:
  int peek() { return at_ > limit_ ? kEnd : stream_.peek(at_); }
  bool at_cell_end() {
    const int c = peek();
    return ends_line(c) || c == layout_.delimiter;
  }
  [[nodiscard]] std::optional<Slot> slot_of(std::size_t column) const {
    return column < layout_.columns.size() ? layout_.columns[column] : std::nullopt;
  }
  [[nodiscard]] std::string_view delimiter() const { return {&layout_.delimiter, 1}; }

  void skip_blanks() {
    while (is_blank(peek()) && !at_cell_end()) ++at_;
  }

  std::string scan_cell(std::size_t column) {
    const bool verbatim = slot_of(column) == kTextSlot;
    if (!verbatim) skip_blanks();
    if (peek() == '"') return scan_quoted(column);
    const std::size_t first = at_;
    while (!at_cell_end()) at_ += stream_.plain_run(at_, layout_.delimiter, '\n').size();
    const bool may_close = layout_.fenced && ends_line(peek());
    std::string_view cell = stream_.view(at_).substr(first);
    if (verbatim) return std::string(cell);
    cell = trim(cell);
    if (may_close && cell.ends_with(kCodeFence)) cell.remove_suffix(kCodeFence.size());
    return std::string(cell);
  }

  // A hex cell that runs on into another line's delimiter has lost its closing quote.
  std::string scan_quoted(std::size_t column) {
    const bool is_json = column < layout_.json.size() && layout_.json[column];
    const bool is_hex = slot_of(column) >= kInputSlot && !is_json;
    std::string cell;
    bool wrapped = false;
    for (++at_;; ++at_) {
      if (peek() != kEnd) {
        const std::string_view run = stream_.plain_run(at_, '"', layout_.delimiter);
        cell += run;
        at_ += run.size();
      }
      const int c = peek();
      wrapped = wrapped || is_line_break(c);
      if (c == kEnd || (wrapped && (!may_wrap_ || (is_hex && c == layout_.delimiter)))) {
        row_.flaw = CsvRow::Flaw::kQuotes;
        return cell;
      }
      if (is_line_break(c)) row_.last_line = at_ + 1;
      if (c == '"') {
        ++at_;
        if (peek() != '"') break;
      }
      cell += static_cast<char>(c);
    }
    skip_blanks();
    if (layout_.fenced && stream_.matches(at_, kCodeFence)) at_ += kCodeFence.size();
    if (!at_cell_end()) row_.flaw = CsvRow::Flaw::kQuotes;
    // A list that has swallowed a row is no JSON, and is refused for that.
    if (wrapped && !is_json) {
      text_wraps_ = true;
      if (row_.flaw == CsvRow::Flaw::kNone && has_values(cell, column)) row_.flaw = CsvRow::Flaw::kJoined;
    }
    return cell;
  }

  // Whether a line of a quoted cell, read without the quotes, would put long hex in the column of a field.
  [[nodiscard]] bool has_values(std::string_view cell, std::size_t column) const {
    for (; !cell.empty(); column = 0) {
      std::string_view line = take_until(cell, kLineBreaks);
      if (line.find(layout_.delimiter) == std::string_view::npos) continue;
      for (; !line.empty(); ++column) {
        if (has_long_hex(take_until(line, delimiter())) && slot_of(column) > kTextSlot) return true;
      }
    }
    return false;
  }

  // Prose has a space after a comma, and pretty-printed text an indent.
  [[nodiscard]] bool is_shaped_like_row(std::string_view line) const {
    const std::array spaced{layout_.delimiter, ' '};
    const auto cells = static_cast<std::size_t>(std::ranges::count(line, layout_.delimiter)) + 1;
    return cells > 1 && cells == layout_.columns.size() && !line.starts_with(' ') &&
           line.find({spaced.data(), spaced.size()}) == std::string_view::npos &&
           (cells > layout_.needed() || !line.ends_with(layout_.delimiter));
  }

  // The first or the last line of a sound row may look like a whole one. Both together do not, nor one
  // between.
  [[nodiscard]] bool has_rows(std::string_view lines) const {
    const bool first = is_shaped_like_row(take_until(lines, kLineBreaks));
    while (!lines.empty()) {
      if (is_shaped_like_row(take_until(lines, kLineBreaks)) && (first || !lines.empty())) return true;
    }
    return false;
  }

  TextStream& stream_;
  const CsvLayout& layout_;
  std::size_t at_;
  std::size_t limit_;
  bool may_wrap_;
  bool text_wraps_ = false;
  CsvRow row_;
};

}  // namespace

std::size_t CsvLayout::needed() const {
  std::size_t count = columns.size();
  while (count != 0 && columns[count - 1].value_or(kIdSlot) == kIdSlot) --count;
  return count;
}

bool closes_its_quotes(std::string_view line, char delimiter) {
  for (std::size_t at = line.find('"'); at != std::string_view::npos; at = line.find('"', at)) {
    if (at != 0 && line[at - 1] != delimiter) return false;
    do {  // A doubled quote closes the cell and opens it again.
      at = line.find('"', at + 1);
      if (at++ == std::string_view::npos) return false;
    } while (at < line.size() && line[at] == '"');
    if (at < line.size() && line[at] != delimiter) return false;
  }
  return true;
}

CsvRow scan_csv_row(TextStream& stream, std::size_t offset, const CsvLayout& layout, std::size_t limit,
                    bool may_wrap) {
  return RowScanner(stream, offset, layout, limit, may_wrap).scan();
}

}  // namespace pairslice::host
