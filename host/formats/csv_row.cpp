#include "host/formats/csv_row.hpp"

#include <utility>

#include "host/formats/text.hpp"

namespace pairslice::host {
namespace {

constexpr std::size_t kMaxColumns = 16384;

class RowScanner {
 public:
  RowScanner(TextStream& stream, std::size_t offset, const CsvLayout& layout, std::size_t limit)
      : stream_(stream), layout_(layout), at_(offset), limit_(limit) {}

  CsvRow scan() {
    const auto& columns = layout_.columns;
    const std::size_t width = columns.empty() ? kMaxColumns : columns.size();
    // Empty cells past the header are padding, unless they could be the end of an unquoted text.
    const bool text_is_last = !columns.empty() && columns.back() == kTextSlot;
    for (std::size_t column = 0;; ++column, ++at_) {
      std::string cell = scan_cell(column < columns.size() ? columns[column] : std::nullopt);
      if (at_ > limit_) row_.flaw = spans_lines_ ? CsvRow::Flaw::kQuotes : CsvRow::Flaw::kTooLarge;
      if (row_.flaw == CsvRow::Flaw::kQuotes || row_.flaw == CsvRow::Flaw::kTooLarge) break;
      if (column < width) {
        row_.cells.push_back(std::move(cell));
      } else if (!cell.empty() || text_is_last) {
        row_.flaw = CsvRow::Flaw::kExtraCells;
      }
      if (ends_line(peek())) break;
    }
    row_.end = at_;
    return std::move(row_);
  }

 private:
  int peek() { return at_ > limit_ ? kEnd : stream_.peek(at_); }
  bool at_cell_end() { return ends_line(peek()) || peek() == layout_.delimiter; }

  void skip_blanks() {
    while (is_blank(peek()) && !at_cell_end()) ++at_;
  }

  std::string scan_cell(std::optional<Slot> slot) {
    const bool verbatim = slot == kTextSlot;
    if (!verbatim) skip_blanks();
    if (peek() == '"') return scan_quoted(slot >= kInputSlot);
    const std::size_t first = at_;
    while (!at_cell_end()) ++at_;
    const std::string_view cell = stream_.view(at_).substr(first);
    return std::string(verbatim ? cell : trim(cell));
  }

  // A hex cell that runs on into another line's delimiter has lost its closing quote.
  std::string scan_quoted(bool hex) {
    std::string cell;
    bool wrapped = false;
    for (++at_;; ++at_) {
      const int c = peek();
      wrapped = wrapped || is_line_break(c);
      spans_lines_ = spans_lines_ || wrapped;
      if (c == kEnd || (hex && wrapped && c == layout_.delimiter)) {
        row_.flaw = CsvRow::Flaw::kQuotes;
        return cell;
      }
      if (c == '"') {
        ++at_;
        if (peek() != '"') break;
      }
      cell += static_cast<char>(c);
    }
    skip_blanks();
    if (!at_cell_end()) row_.flaw = CsvRow::Flaw::kQuotes;
    return cell;
  }

  TextStream& stream_;
  const CsvLayout& layout_;
  std::size_t at_;
  std::size_t limit_;
  bool spans_lines_ = false;
  CsvRow row_;
};

}  // namespace

CsvRow scan_csv_row(TextStream& stream, std::size_t offset, const CsvLayout& layout, std::size_t limit) {
  return RowScanner(stream, offset, layout, limit).scan();
}

}  // namespace pairslice::host
