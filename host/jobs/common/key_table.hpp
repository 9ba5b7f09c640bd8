// Public keys by index. Each is decoded and checked when it is first used.
#pragma once

#include <atomic>
#include <deque>
#include <map>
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
// have been added, any thread may use the const functions.
class KeyTable {
 public:
  using Place = host::KeyPlace;

  explicit KeyTable(const core::Group& group) : group_(group), width_(group.codec().bytes) {}

  // Throws IoError if the table is full. The second is for a key that could not be read.
  Place add(core::ByteView encoding);
  Place add(Reason fault);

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

  struct Block {
    Bytes encodings;
    std::vector<std::atomic<std::uint32_t>> states = std::vector<std::atomic<std::uint32_t>>(kBlockKeys);
    std::vector<std::uint64_t> rows = {};  // Coordinates fill the blocks in the order of their first use.
  };

  [[nodiscard]] std::atomic<std::uint32_t>& state(Place place) const {
    return blocks_[place / kBlockKeys].states[place % kBlockKeys];
  }

  const core::Group& group_;
  std::size_t width_;
  std::size_t size_ = 0;
  std::map<Place, Bytes> other_lengths_;
  mutable std::vector<Block> blocks_;
  mutable std::mutex mutex_;
  mutable std::uint32_t rows_ = 0;
};

}  // namespace pairslice
