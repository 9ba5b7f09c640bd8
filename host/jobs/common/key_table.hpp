// Public keys that have been decoded and checked, by index.
#pragma once

#include <deque>
#include <optional>

#include "core/curve/curve.hpp"
#include "pairslice/engine.hpp"

namespace pairslice {

// Filled by a job of Operation::kDecodeKey. A key takes 96 or 192 bytes, and two more for its verdict.
class KeyTable final : public ResultSink {
 public:
  explicit KeyTable(const core::Group& group) : group_(group), words_each_(group.coordinate_words) {}

  bool write(std::span<Result> results) override;

  [[nodiscard]] const core::Group& group() const { return group_; }
  [[nodiscard]] std::size_t size() const { return faults_.size(); }
  [[nodiscard]] std::optional<Reason> fault(std::size_t index) const { return faults_.at(index); }
  // Writes the coordinates of a key that has no fault.
  void copy(std::size_t index, core::Row row) const;

 private:
  const core::Group& group_;
  std::size_t words_each_;
  std::deque<std::uint64_t> words_;
  std::deque<std::optional<Reason>> faults_;
};

}  // namespace pairslice
