#include "host/io/column.hpp"

#include <array>
#include <cmath>
#include <cstring>

#include "host/io/writer.hpp"
#include "host/util/hex.hpp"
#include "host/util/text.hpp"
#include "pairslice/errors.hpp"
#include "pairslice/pairslice.h"

namespace pairslice::host {
namespace {

using Type = Column::Type;
using Layout = Column::Layout;

// A buffer need not be aligned.
template <class Value>
Value value_at(const void* buffer, std::size_t index) {
  Value value;
  std::memcpy(&value, static_cast<const char*>(buffer) + index * sizeof value, sizeof value);
  return value;
}

bool bit_at(const void* bits, std::size_t index) {
  return (value_at<std::uint8_t>(bits, index / 8) >> index % 8 & 1) != 0;
}

std::size_t offset_at(const Column& column, std::size_t at) {
  if (column.layout == Layout::kFixed) return at * column.width;
  return column.layout == Layout::kOffsets32 ? value_at<std::uint32_t>(column.offsets, at)
                                             : value_at<std::uint64_t>(column.offsets, at);
}

}  // namespace

std::string Column::describe_type() const {
  static constexpr std::array kNames{"nulls",     "binary",  "text",     "integers",
                                     "integers",  "floats",  "decimals", "booleans",
                                     "lists of ", "structs", "",         "another type"};
  const std::string own = kNames.at(static_cast<std::size_t>(type));
  return type == Type::kList || type == Type::kDictionary ? own + children.back().describe_type() : own;
}

std::size_t Column::memory() const {
  std::size_t total = size * (layout == Layout::kFixed && type != Type::kList ? width : 8);
  for (const Column& child : children) total += child.memory();
  if (type != Type::kBinary && type != Type::kText) return total;
  for (std::size_t i = 0; i < size && layout != Layout::kFixed; ++i) {
    const Cell cell(*this, i);
    total += cell.type() == Type::kNull ? 0 : cell.bytes().size();
  }
  return total;
}

// Lists and dictionaries come here with indices from their buffers, which may be wrong.
Cell::Cell(const Column& column, std::size_t index)
    : column_(&column), at_(column.first + index), type_(column.type) {
  if (index >= column.size) throw UsageError("a column refers to a value past the end of its buffers");
  if (column.validity != nullptr && !bit_at(column.validity, at_)) type_ = Type::kNull;
  if (type_ == Type::kDouble && std::isnan(value_at<double>(column.data, at_))) type_ = Type::kNull;
  if (type_ != Type::kDictionary) return;
  std::uint64_t key = 0;
  *this = Cell(column.children[1], Cell(column.children[0], at_).is_whole(key) ? key : SIZE_MAX);
}

std::pair<std::size_t, std::size_t> Cell::range() const {
  const std::pair ends{offset_at(*column_, at_), offset_at(*column_, at_ + 1)};
  if (ends.first > ends.second) throw UsageError("a column's offsets run backwards");
  return ends;
}

// A view is a length, and then up to 12 bytes or else a prefix, a buffer's number and an offset in that.
std::string_view Cell::bytes() const {
  if (column_->layout == Layout::kPointers) {
    const auto element = value_at<pairslice_bytes>(column_->offsets, at_);
    return as_text({element.data, element.size});
  }
  if (column_->layout == Layout::kViews) {
    const char* const view = static_cast<const char*>(column_->offsets) + 16 * at_;
    const auto word = [=](std::size_t i) { return value_at<std::uint32_t>(view, i); };
    return {word(0) <= 12 ? view + 4 : value_at<const char*>(column_->data, word(2)) + word(3), word(0)};
  }
  const auto [from, to] = range();
  return from == to ? "" : std::string_view(static_cast<const char*>(column_->data) + from, to - from);
}

bool Cell::is_whole(std::uint64_t& number) const {
  if (type_ == Type::kDouble) {
    // From 2^53 on, a float may have been rounded.
    const auto real = value_at<double>(column_->data, at_);
    if (real < 0 || real >= 0x1p53 || real != std::floor(real)) return false;
    number = static_cast<std::uint64_t>(real);
    return true;
  }
  if (type_ == Type::kDecimal) {
    __extension__ using Wide = __int128;
    auto wide = value_at<Wide>(column_->data, at_);
    for (int place = 0; place < column_->scale; ++place, wide /= 10) {
      if (wide % 10 != 0) return false;
    }
    number = static_cast<std::uint64_t>(wide);
    return wide == number;
  }
  if (type_ != Type::kUnsigned && type_ != Type::kSigned) return false;
  const std::size_t width = column_->width;
  number = width == 8   ? value_at<std::uint64_t>(column_->data, at_)
           : width == 4 ? value_at<std::uint32_t>(column_->data, at_)
           : width == 2 ? value_at<std::uint16_t>(column_->data, at_)
                        : value_at<std::uint8_t>(column_->data, at_);
  return type_ == Type::kUnsigned || number >> (8 * width - 1) == 0;
}

void Cell::append_json(std::string& out, std::size_t limit) const {
  std::uint64_t number = 0;
  switch (type_) {
    case Type::kNull:
    case Type::kOther: out += "null"; return;
    case Type::kBoolean: out += bit_at(column_->data, at_) ? "true" : "false"; return;
    case Type::kText: return append_json_string(out, to_utf8(bytes().substr(0, limit)));
    case Type::kBinary:
      out += "\"0x";
      append_hex(out,
                 {reinterpret_cast<const std::uint8_t*>(bytes().data()), std::min(bytes().size(), limit)});
      out += '"';
      return;
    case Type::kList:
      out += '[';
      for (std::size_t i = 0; i < length() && out.size() <= limit; ++i)
        element(i).append_json(out += i == 0 ? "" : ",", limit);
      out += ']';
      return;
    case Type::kStruct:
      out += '{';
      for (std::size_t i = 0; i < column_->children.size(); ++i) {
        append_json_string(out += i == 0 ? "" : ",", to_utf8(column_->children[i].name));
        member(i).append_json(out += ':', limit);
      }
      out += '}';
      return;
    default: out += is_whole(number) ? std::to_string(number) : "-1";
  }
}

}  // namespace pairslice::host
