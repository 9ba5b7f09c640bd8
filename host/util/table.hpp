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

// Where a device holds a copy of a row, in terms that only its back end knows. It is 0 if none does.
using Whereabouts = std::uint64_t;

// One input of a launch. It refers to a table and to indices, which must outlive it.
struct View {
  core::InputPort port;
  std::size_t width;
  std::size_t size;               // the items it can feed
  Whereabouts* copies = nullptr;  // for each of the port's rows, if its table tracks them
};

class Table {
 public:
  explicit Table(std::size_t width, std::size_t rows = 0) : width_(width), words_(width * rows) {}

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t size() const { return words_.size() / width_; }

  // This forgets the row's copy on a device, so the row must not be written to after the next launch.
  core::Row operator[](std::size_t row) {
    if (row < copies_.size()) copies_[row] = 0;
    return std::span(words_).subspan(row * width_, width_);
  }
  core::ConstRow operator[](std::size_t row) const { return std::span(words_).subspan(row * width_, width_); }

  // Appends a row of zeros. Rows and views taken earlier become invalid.
  core::Row append() {
    words_.resize(words_.size() + width_);
    return (*this)[size() - 1];
  }
  // The same for several, of which it gives the first word.
  std::uint64_t* append_rows(std::size_t count) {
    words_.resize(words_.size() + count * width_);
    return words_.data() + words_.size() - count * width_;
  }
  // These rows must belong to another table, and a view must come from part().
  RowIndex append(core::ConstRow row) {
    const auto index = static_cast<RowIndex>(size());
    words_.insert(words_.end(), row.begin(), row.end());
    words_.resize((index + 1) * width_);
    return index;
  }
  RowIndex append(const View& part) {
    const auto index = static_cast<RowIndex>(size());
    words_.insert(words_.end(), part.port.words, part.port.words + part.size * width_);
    inherit(index, part);
    return index;
  }
  void append(const Table& other) { append(other.all()); }
  // Overwrites rows from `first` on.
  void assign(std::size_t first, const View& part) {
    std::copy_n(part.port.words, part.size * width_, words_.data() + first * width_);
    inherit(first, part);
  }
  void reserve(std::size_t rows) { words_.reserve(rows * width_); }
  void clear() { shorten(0); }
  void remove_last() { shorten(size() - 1); }

  // From now on, a row that a device has made or been sent need not be sent to it again. Tables that take
  // rows from this one follow suit. Only one thread may then take views of it.
  void track_copies() { tracks_ = true; }

  [[nodiscard]] View all() const { return part(0, size()); }
  [[nodiscard]] View row(std::size_t index) const { return part(index, 1); }
  [[nodiscard]] View part(std::size_t first, std::size_t count) const {
    return {{words_.data() + first * width_, width_, nullptr}, width_, count, copies_from(first)};
  }
  [[nodiscard]] View gather(const RowIndices& rows) const {
    return {{words_.data(), width_, rows.data()}, width_, rows.size(), copies_from(0)};
  }
  [[nodiscard]] core::OutputPort output() {
    copies_.clear();
    return {words_.data(), width_};
  }

 private:
  [[nodiscard]] Whereabouts* copies_from(std::size_t first) const {
    if (!tracks_) return nullptr;
    copies_.resize(size());
    return copies_.data() + first;
  }

  void inherit(std::size_t first, const View& part) {
    if (part.copies != nullptr) {
      tracks_ = true;
      std::copy_n(part.copies, part.size, copies_from(first));
    } else if (tracks_) {
      std::fill_n(copies_from(first), part.size, 0);
    }
  }

  void shorten(std::size_t rows) {
    words_.resize(rows * width_);
    if (copies_.size() > rows) copies_.resize(rows);
  }

  std::size_t width_;
  std::vector<std::uint64_t> words_;
  bool tracks_ = false;
  mutable std::vector<Whereabouts> copies_;  // It may stop short of the last rows, which then have none.
};

// The same row for each of `count` items.
inline View broadcast(core::ConstRow row, std::size_t count) {
  return {{row.data(), 0, nullptr}, row.size(), count};
}

}  // namespace pairslice::host
