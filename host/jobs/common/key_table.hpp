// Public keys that have been decoded and checked, by index.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "host/util/table.hpp"
#include "pairslice/engine.hpp"

namespace pairslice {

// Filled by a job of Operation::kDecodeKey. A key takes 96 or 192 bytes, and two more for its verdict.
class KeyTable final : public ResultSink {
 public:
  explicit KeyTable(const core::Group& group) : group_(group) {}

  bool write(std::span<Result> results) override;

  [[nodiscard]] const core::Group& group() const { return group_; }
  [[nodiscard]] std::size_t size() const { return faults_.size(); }
  [[nodiscard]] std::optional<Reason> fault(std::size_t index) const { return faults_.at(index); }
  // The coordinates of a key that has no fault.
  [[nodiscard]] core::ConstRow coordinates(std::size_t index) const {
    return blocks_[index / kBlockKeys][index % kBlockKeys];
  }
  // Appends those of several such keys to rows of their width.
  void gather(std::span<const std::uint32_t> indices, host::Table& rows) const;

 private:
  // One growing array would need its memory twice while it moves.
  static constexpr std::size_t kBlockKeys = 4096;

  const core::Group& group_;
  std::vector<host::Table> blocks_;
  std::deque<std::optional<Reason>> faults_;
};

}  // namespace pairslice
