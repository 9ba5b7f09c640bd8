// A view of values in memory. The layouts are those of Arrow's columnar format, and C's array of pointers.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pairslice::host {

struct Column {
  enum class Type : std::uint8_t {
    kNull,
    kBinary,
    kText,
    kUnsigned,
    kSigned,
    kDouble,
    kDecimal,  // of 128 bits
    kBoolean,
    kList,
    kStruct,
    kDictionary,
    kOther
  };
  // How binary, text and lists find their elements. The last is an array of pairslice_bytes, as `offsets`.
  enum class Layout : std::uint8_t { kFixed, kOffsets32, kOffsets64, kViews, kPointers };

  std::string name = {};
  Type type = Type::kNull;
  Layout layout = Layout::kFixed;
  std::size_t width = 0;  // the bytes of a value, or the elements of a list
  int scale = 0;          // a decimal's places
  // The elements of a list; the members of a struct; or a dictionary's indices and its values.
  std::vector<Column> children = {};

  std::size_t first = 0;  // The buffers have this many values before the column's own.
  std::size_t size = 0;
  const std::uint8_t* validity = nullptr;  // a bit for each value; without it, none is null
  const void* offsets = nullptr;           // or the views
  const void* data = nullptr;              // or for views, an array of pointers to their buffers

  // That of the values, also in a dictionary.
  [[nodiscard]] const Column& plain() const {
    return type == Type::kDictionary ? children.at(1).plain() : *this;
  }
  [[nodiscard]] std::string describe_type() const;
  // About what its values take.
  [[nodiscard]] std::size_t memory() const;
};

// List i has the elements from offsets[i] up to offsets[i + 1]. There must be a first offset.
inline Column as_lists(Column elements, std::span<const std::uint64_t> offsets) {
  Column lists{.name = elements.name,
               .type = Column::Type::kList,
               .layout = Column::Layout::kOffsets64,
               .size = offsets.size() - 1,
               .offsets = offsets.data()};
  lists.children.push_back(std::move(elements));
  return lists;
}

// One value of a column, which must outlive it. A dictionary's is looked up.
class Cell {
 public:
  Cell(const Column& column, std::size_t index);

  // That of a null is kNull. Each of the other functions is for the types that it names.
  [[nodiscard]] Column::Type type() const { return type_; }
  [[nodiscard]] const Column& column() const { return *column_; }

  [[nodiscard]] std::string_view bytes() const;  // binary and text
  // Of any kind of number, if it is exactly a whole one from 0 to 2^64 - 1.
  [[nodiscard]] bool is_whole(std::uint64_t& number) const;
  [[nodiscard]] std::size_t length() const { return range().second - range().first; }
  [[nodiscard]] Cell element(std::size_t index) const {
    return {column_->children[0], range().first + index};
  }
  // A null has null members.
  [[nodiscard]] Cell member(std::size_t index) const {
    return type_ == Column::Type::kNull ? *this : Cell(column_->children[index], at_);
  }

  // Binary is written in hex, and a number that is not whole as -1. It stops soon after `limit` bytes in all.
  void append_json(std::string& out, std::size_t limit) const;

 private:
  [[nodiscard]] std::pair<std::size_t, std::size_t> range() const;

  const Column* column_;
  std::size_t at_;  // in the buffers
  Column::Type type_;
};

}  // namespace pairslice::host
