// Public keys by index. Each is decoded and checked when it is first used.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "host/util/table.hpp"
#include "pairslice/engine.hpp"

namespace pairslice {
namespace host {

// A key's place in its table: keys stand in the order in which they were added.
using KeyPlace = std::uint32_t;

// The places of keys by their stated indices, in runs, so that memory follows their count.
class KeyIndex {
 public:
  void add(std::uint64_t index, KeyPlace place);
  // Must follow the last add(). Returns an index that two different keys have, if there is one.
  std::optional<std::uint64_t> seal(const KeyTable& table);

  [[nodiscard]] std::optional<KeyPlace> find(std::uint64_t index) const;
  // This searches all runs.
  [[nodiscard]] std::optional<std::uint64_t> index_of(KeyPlace place) const;
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  struct Run {
    std::uint64_t index;
    KeyPlace place;
    std::uint32_t count;
  };

  std::vector<Run> runs_;
  std::size_t size_ = 0;
};

}  // namespace host

// A key takes its compressed length and 4 bytes, and once it is decoded also its coordinates. When all keys
// have been added, any thread may use the const functions, and append().
class KeyTable {
 public:
  using Place = host::KeyPlace;

  explicit KeyTable(const core::Group& group) : group_(group), width_(group.codec().bytes) {}

  // Throws IoError if the table is full. The second is for a key that could not be read.
  Place add(core::ByteView encoding);
  Place add(Reason fault);

  // Instead of filling `index`: each key's place is its index.
  void number_by_place();
  // For a table that is numbered by place. Adds all keys of another, which must be decoded and of the same
  // group, and returns the index of the first. Other threads see all of them at once, or if it throws none.
  Place append(const KeyTable& more);

  [[nodiscard]] std::optional<Place> find(std::uint64_t number) const {
    return number < numbered_.load(std::memory_order_acquire) ? static_cast<Place>(number)
                                                              : index.find(number);
  }
  // A quick test that may say no in error: whether each index is the place of a key that is decoded and good.
  [[nodiscard]] bool are_good_places(std::span<const std::uint32_t> numbers) const;
  // The keys that find() knows.
  [[nodiscard]] std::size_t count() const { return numbered_ + index.size(); }

  [[nodiscard]] const core::Group& group() const { return group_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] core::ByteView encoding(Place place) const;

  [[nodiscard]] bool is_decoded(Place place) const {
    return state(place).load(std::memory_order_acquire) != 0;
  }
  // Takes a result of Operation::kDecodeKey, unless another thread was first.
  void store(Place place, const Result& decoded) const;

  // These are for decoded keys, and the last two for those without a fault.
  [[nodiscard]] std::optional<Reason> fault(Place place) const;
  [[nodiscard]] core::ConstRow coordinates(Place place) const;
  // Appends those of several keys to rows of their width.
  void gather(std::span<const Place> places, host::Table& rows) const;

  host::KeyIndex index;

 private:
  // One growing array would need its memory twice while it moves.
  static constexpr std::size_t kBlockKeys = 4096;
  // A state is 0 until its key is decoded; then 1 more than a Reason, or this much more than a row.
  static constexpr std::uint32_t kFirstRow = 32;

  // Blocks never move, so a thread may read one while another is added.
  static constexpr std::size_t kShelfBlocks = 1024;

  struct Block {
    Bytes encodings;
    std::array<std::atomic<std::uint32_t>, kBlockKeys> states{};
    std::vector<std::uint64_t> rows;  // Coordinates fill the blocks in the order of their first use.
  };
  using Shelf = std::array<std::unique_ptr<Block>, kShelfBlocks>;

  // Of a place, or of a row.
  [[nodiscard]] Block& block(std::size_t number) const {
    return *(*shelves_[number / kBlockKeys / kShelfBlocks])[number / kBlockKeys % kShelfBlocks];
  }
  [[nodiscard]] std::atomic<std::uint32_t>& state(Place place) const {
    return block(place).states[place % kBlockKeys];
  }
  // Makes room for that many keys in all.
  void reserve(std::size_t keys);
  // These two need the mutex, and the second needs the first.
  void reserve_row(std::size_t row) const;
  void store_row(Place place, const void* coordinates) const;

  const core::Group& group_;
  std::size_t width_;
  std::atomic<std::size_t> size_ = 0;
  std::atomic<std::size_t> numbered_ = 0;
  std::atomic<std::size_t> good_ = 0;  // Of those, this many at the start are known to be good.
  std::map<Place, Bytes> other_lengths_;
  std::array<std::unique_ptr<Shelf>, (std::size_t{1} << 32) / kBlockKeys / kShelfBlocks> shelves_;
  std::size_t blocks_ = 0;
  mutable std::mutex mutex_;
  mutable std::uint32_t rows_ = 0;
};

}  // namespace pairslice
