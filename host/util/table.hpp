// Rows of 64-bit words: what one program leaves for the next.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/curve/curve.hpp"

namespace pairslice::host {

using RowIndex = std::uint32_t;
using RowIndices = std::vector<RowIndex>;

// One input of a launch. It refers to a table and to indices, which must outlive it.
struct View {
  core::InputPort port;
  std::size_t width;
  std::size_t size;  // the items it can feed
};

class Table {
 public:
  explicit Table(std::size_t width, std::size_t rows = 0) : width_(width), words_(width * rows) {}

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t size() const { return words_.size() / width_; }

  core::Row operator[](std::size_t row) { return std::span(words_).subspan(row * width_, width_); }
  core::ConstRow operator[](std::size_t row) const { return std::span(words_).subspan(row * width_, width_); }

  // Appends a row of zeros. Rows and views taken earlier become invalid.
  core::Row append() {
    words_.resize(words_.size() + width_);
    return (*this)[size() - 1];
  }
  // These rows must belong to another table, and a view must come from part().
  RowIndex append(core::ConstRow row) {
    const auto index = static_cast<RowIndex>(size());
    words_.insert(words_.end(), row.begin(), row.end());
    words_.resize((index + 1) * width_);
    return index;
  }
  void append(const View& part) {
    words_.insert(words_.end(), part.port.words, part.port.words + part.size * width_);
  }
  void append(const Table& other) { words_.insert(words_.end(), other.words_.begin(), other.words_.end()); }
  void reserve(std::size_t rows) { words_.reserve(rows * width_); }
  void clear() { words_.clear(); }
  void remove_last() { words_.resize(words_.size() - width_); }

  [[nodiscard]] View all() const { return part(0, size()); }
  [[nodiscard]] View part(std::size_t first, std::size_t count) const {
    return {{words_.data() + first * width_, width_, nullptr}, width_, count};
  }
  [[nodiscard]] View gather(const RowIndices& rows) const {
    return {{words_.data(), width_, rows.data()}, width_, rows.size()};
  }
  [[nodiscard]] core::OutputPort output() { return {words_.data(), width_}; }

 private:
  std::size_t width_;
  std::vector<std::uint64_t> words_;
};

// The same row for each of `count` items.
inline View broadcast(core::ConstRow row, std::size_t count) {
  return {{row.data(), 0, nullptr}, row.size(), count};
}

// Copies an item's row of each of the program's ports into `joined`, one after the other.
inline void join_rows(const core::Program& program, const core::InputPort* ports, std::size_t item,
                      core::Row joined) {
  auto next = joined.begin();
  for (const std::size_t width : program.input_words) {
    const core::InputPort& port = *ports++;
    next =
        std::copy_n(port.words + port.stride * (port.rows != nullptr ? port.rows[item] : item), width, next);
  }
}

}  // namespace pairslice::host
